//! A ground task over variables with a few values each (SAS+, with conditional effects and axioms).

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Fact {
    pub variable: u32,
    pub value: u32,
}

impl Fact {
    /// `first_facts` is that of [`Model::first_facts`].
    #[inline]
    pub fn number(&self, first_facts: &[u32]) -> u32 {
        first_facts[self.variable as usize] + self.value
    }
}

impl Fact {
    #[inline(always)]
    pub fn holds(self, values: &[u32]) -> bool {
        values[self.variable as usize] == self.value
    }
}

#[inline(always)]
pub fn all_hold(facts: &[Fact], values: &[u32]) -> bool {
    facts.iter().all(|fact| fact.holds(values))
}

/// The values of a derived variable.
pub const TRUE: u32 = 0;
pub const FALSE: u32 = 1;

#[derive(Clone, Debug)]
pub struct Effect {
    pub fact: Fact,
    pub condition: Vec<Fact>,
}

#[derive(Clone, Debug)]
pub struct Operator {
    /// In ascending order, like every condition.
    pub precondition: Vec<Fact>,
    /// A later one prevails.
    pub effects: Vec<Effect>,
    pub cost: u32,
    /// The atom that has its name.
    pub instance: u32,
}

impl Operator {
    pub fn is_conditional(&self) -> bool {
        self.effects.iter().any(|effect| !effect.condition.is_empty())
    }
}

#[derive(Clone, Debug)]
pub struct Axiom {
    pub head: u32,
    pub body: Vec<Fact>,
    pub stratum: usize,
}

#[derive(Clone, Debug)]
pub struct Model {
    /// How many values each variable has.
    pub sizes: Vec<u32>,
    /// The variables from here on are derived, and no part of a state.
    pub stored: usize,
    pub init: Vec<u32>,
    /// `None` if it is never true.
    pub goal: Option<Vec<Fact>>,
    pub operators: Vec<Operator>,
    pub axioms: Vec<Axiom>,
}

impl Model {
    #[inline]
    pub fn is_goal(&self, values: &[u32]) -> bool {
        self.goal.as_ref().is_some_and(|goal| all_hold(goal, values))
    }

    pub fn is_derived(&self, fact: Fact) -> bool {
        fact.variable as usize >= self.stored
    }

    /// The number of each variable's first fact among all, and then how many there are.
    pub fn first_facts(&self) -> Vec<u32> {
        let ends = self.sizes.iter().scan(0, |sum, size| {
            *sum += size;
            Some(*sum)
        });
        std::iter::once(0).chain(ends).collect()
    }
}
