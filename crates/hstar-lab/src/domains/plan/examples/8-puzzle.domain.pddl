; Without the precondition (blank ?to), the cheapest plan costs the Manhattan distance.
; Without (adjacent ?from ?to) as well, it costs the number of misplaced tiles.
(define (domain sliding-tiles)
  (:requirements :strips :typing)
  (:types tile cell)
  (:predicates
    (at ?t - tile ?c - cell)
    (blank ?c - cell)
    (adjacent ?from ?to - cell))

  (:action slide
    :parameters (?t - tile ?from ?to - cell)
    :precondition (and (at ?t ?from) (blank ?to) (adjacent ?from ?to))
    :effect (and (at ?t ?to) (blank ?from)
                 (not (at ?t ?from)) (not (blank ?to)))))
