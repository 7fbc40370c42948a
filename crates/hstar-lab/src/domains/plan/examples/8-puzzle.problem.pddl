;     a b c
;  1  7 2 4        _ 1 2
;  2  5 _ 6   ->   3 4 5
;  3  8 3 1        6 7 8
(define (problem eight-puzzle)
  (:domain sliding-tiles)
  (:objects t1 t2 t3 t4 t5 t6 t7 t8 - tile
            a1 b1 c1 a2 b2 c2 a3 b3 c3 - cell)
  (:init (at t7 a1) (at t2 b1) (at t4 c1)
         (at t5 a2) (blank b2) (at t6 c2)
         (at t8 a3) (at t3 b3) (at t1 c3)
         (adjacent a1 b1) (adjacent b1 a1) (adjacent a1 a2) (adjacent a2 a1)
         (adjacent b1 c1) (adjacent c1 b1) (adjacent b1 b2) (adjacent b2 b1)
         (adjacent c1 c2) (adjacent c2 c1) (adjacent a2 b2) (adjacent b2 a2)
         (adjacent a2 a3) (adjacent a3 a2) (adjacent b2 c2) (adjacent c2 b2)
         (adjacent b2 b3) (adjacent b3 b2) (adjacent c2 c3) (adjacent c3 c2)
         (adjacent a3 b3) (adjacent b3 a3) (adjacent b3 c3) (adjacent c3 b3))
  (:goal (and (at t1 b1) (at t2 c1) (at t3 a2) (at t4 b2)
              (at t5 c2) (at t6 a3) (at t7 b3) (at t8 c3))))
