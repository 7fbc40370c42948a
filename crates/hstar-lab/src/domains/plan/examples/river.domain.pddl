; A farmer rows one thing at a time, and may not leave anything with what it would eat.
(define (domain river)
  (:requirements :adl :derived-predicates)
  (:types cargo bank)
  (:predicates
    (farmer ?b - bank)
    (at ?c - cargo ?b - bank)
    (eats ?eater ?food - cargo)
    (danger))

  (:derived (danger)
    (exists (?eater ?food - cargo ?b - bank)
      (and (eats ?eater ?food) (at ?eater ?b) (at ?food ?b) (not (farmer ?b)))))

  (:action row
    :parameters (?from ?to - bank)
    :precondition (and (farmer ?from) (not (= ?from ?to)) (not (danger)))
    :effect (and (farmer ?to) (not (farmer ?from))))

  (:action ferry
    :parameters (?c - cargo ?from ?to - bank)
    :precondition (and (farmer ?from) (at ?c ?from) (not (= ?from ?to)) (not (danger)))
    :effect (and (farmer ?to) (not (farmer ?from))
                 (at ?c ?to) (not (at ?c ?from)))))
