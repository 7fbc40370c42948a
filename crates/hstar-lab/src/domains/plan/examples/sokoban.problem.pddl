; @ is the keeper, $ a crate and . a mark.
;
;       a b c d e
;     # # # # # # #
;  1  # .     # # #
;  2  #   $ $     #
;  3  # # @   #   #
;  4  # #       . #
;     # # # # # # #
(define (problem two-crates)
  (:domain sokoban)
  (:objects a1 b1 c1 a2 b2 c2 d2 e2 b3 c3 e3 b4 c4 d4 e4 - cell
            up down left right - direction)
  (:init (keeper b3) (crate b2) (crate c2)
         (next a1 b1 right) (next b1 a1 left) (next a1 a2 down) (next a2 a1 up)
         (next b1 c1 right) (next c1 b1 left) (next b1 b2 down) (next b2 b1 up)
         (next c1 c2 down) (next c2 c1 up) (next a2 b2 right) (next b2 a2 left)
         (next b2 c2 right) (next c2 b2 left) (next b2 b3 down) (next b3 b2 up)
         (next c2 d2 right) (next d2 c2 left) (next c2 c3 down) (next c3 c2 up)
         (next d2 e2 right) (next e2 d2 left) (next e2 e3 down) (next e3 e2 up)
         (next b3 c3 right) (next c3 b3 left) (next b3 b4 down) (next b4 b3 up)
         (next c3 c4 down) (next c4 c3 up) (next e3 e4 down) (next e4 e3 up)
         (next b4 c4 right) (next c4 b4 left) (next c4 d4 right) (next d4 c4 left)
         (next d4 e4 right) (next e4 d4 left))
  (:goal (and (crate a1) (crate e4)))
  (:metric minimize (total-cost)))
