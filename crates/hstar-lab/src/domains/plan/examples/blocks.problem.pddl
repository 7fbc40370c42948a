; Sussman's anomaly: whichever half of the goal is met
; first has to be undone.
;              a
;   c          b
;   a b   ->   c
(define (problem sussman)
  (:domain blocks)
  (:objects a b c - block)
  (:init (hand-empty)
         (on-table a) (on c a) (clear c)
         (on-table b) (clear b))
  (:goal (and (on a b) (on b c))))
