; A hand stacks blocks on a table, one at a time.
(define (domain blocks)
  (:requirements :strips :typing)
  (:types block)
  (:predicates
    (on ?top ?below - block)
    (on-table ?b - block)
    (clear ?b - block)
    (holding ?b - block)
    (hand-empty))

  (:action pick-up
    :parameters (?b - block)
    :precondition (and (hand-empty) (on-table ?b) (clear ?b))
    :effect (and (holding ?b)
                 (not (hand-empty)) (not (on-table ?b)) (not (clear ?b))))

  (:action put-down
    :parameters (?b - block)
    :precondition (holding ?b)
    :effect (and (hand-empty) (on-table ?b) (clear ?b)
                 (not (holding ?b))))

  (:action stack
    :parameters (?top ?below - block)
    :precondition (and (holding ?top) (clear ?below))
    :effect (and (hand-empty) (on ?top ?below) (clear ?top)
                 (not (holding ?top)) (not (clear ?below))))

  (:action unstack
    :parameters (?top ?below - block)
    :precondition (and (hand-empty) (on ?top ?below) (clear ?top))
    :effect (and (holding ?top) (clear ?below)
                 (not (hand-empty)) (not (on ?top ?below)) (not (clear ?top)))))
