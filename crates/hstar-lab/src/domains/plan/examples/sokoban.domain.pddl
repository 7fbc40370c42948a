; A keeper pushes crates onto their marks, and can never pull. Only pushes count.
(define (domain sokoban)
  (:requirements :typing :negative-preconditions :action-costs)
  (:types cell direction)
  (:predicates
    (keeper ?c - cell)
    (crate ?c - cell)
    (next ?from ?to - cell ?d - direction))
  (:functions (total-cost))

  (:action walk
    :parameters (?from ?to - cell ?d - direction)
    :precondition (and (keeper ?from) (next ?from ?to ?d) (not (crate ?to)))
    :effect (and (keeper ?to) (not (keeper ?from))))

  (:action push
    :parameters (?from ?at ?to - cell ?d - direction)
    :precondition (and (keeper ?from) (crate ?at) (not (crate ?to))
                       (next ?from ?at ?d) (next ?at ?to ?d))
    :effect (and (keeper ?at) (not (keeper ?from))
                 (crate ?to) (not (crate ?at))
                 (increase (total-cost) 1))))
