(define (domain lamps) (:predicates (lit ?x) (next ?x ?y))
  (:action light :parameters (?x ?y) :precondition (and (lit ?x) (next ?x ?y)) :effect (lit ?y)))
(define (problem row) (:domain lamps) (:objects a b c) (:init (lit a) (next a b) (next b c)) (:goal (lit c)))
