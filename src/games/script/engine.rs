//! Asks a script about its game: a deal, a position's moves, a move's outcomes, and a picture.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Function, Value};

use super::Fault;
use super::meter::Trust;
use super::passing::{self, Words};
use super::position::{Numbers, describe};
use super::reading::{self, Branch, Layout};
use super::rule::{self, Rule};
use super::sandbox::{Sandbox, explain};
use crate::games::{Draws, Move};
use crate::model::Script;

/// What is charged for each call, and for each number that passes in or out, beside the script's own work.
const COST_OF_A_CALL: u64 = 50;
const COST_OF_A_NUMBER: u64 = 5;
const ENGINES_ON_A_THREAD: usize = 8;

pub(super) struct Engine {
    sandbox: Sandbox,
    moves: Rule,
    outcomes: Rule,
    show: Rule,
    layout: Layout,
    words: Words,
}

impl Engine {
    /// Lends this thread's engine for the script. A Lua state cannot pass between threads.
    pub(super) fn with<T>(
        script: &'static Script,
        work: impl FnOnce(&Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        thread_local! {
            /// The latest to be made is last.
            static ENGINES: RefCell<Vec<(&'static Script, Rc<Engine>)>> = RefCell::default();
        }
        let engine = ENGINES.with_borrow_mut(|engines| {
            if let Some((_, engine)) =
                engines.iter().find(|(known, _)| std::ptr::eq(*known, script))
            {
                return Ok::<_, Fault>(engine.clone());
            }
            let engine = Rc::new(Self::new(script)?);
            engines.drain(..(engines.len() + 1).saturating_sub(ENGINES_ON_A_THREAD));
            engines.push((script, engine.clone()));
            Ok(engine)
        })?;
        work(&engine)
    }

    fn new(script: &Script) -> Result<Self, Fault> {
        let sandbox = Sandbox::new(&script.source)?;
        let sealed = if rule::can_be_sealed(&script.source) {
            sandbox.sealed_definitions()?
        } else {
            sandbox.lua.create_table()?
        };
        let adapt = |function| passing::taking_arguments(&sandbox.lua, &script.fields, function);
        let named = |name: &str| {
            let sealed: Option<Function> = sealed.raw_get(name)?;
            Ok::<_, Fault>(Rule::new(adapt(sandbox.afresh(name)?)?, sealed.map(adapt).transpose()?))
        };
        Ok(Self {
            moves: named("moves")?,
            outcomes: named("outcomes")?,
            show: named("show")?,
            layout: Layout::new(&sandbox.lua, &script.fields)?,
            words: Words::default(),
            sandbox,
        })
    }

    /// In instructions, since the engine was made.
    pub(super) fn work_done(&self) -> u64 {
        self.sandbox.meter.reading()
    }

    /// So that the work of a solve, which is limited, does not depend on what was solved before it.
    pub(super) fn forget_earlier_calls(&self) {
        self.moves.forget_earlier_calls();
        self.outcomes.forget_earlier_calls();
    }

    pub(super) fn deal(&self, draws: &mut dyn Draws, trust: Trust) -> Result<Numbers, Fault> {
        let dealt = self.sandbox.deal(draws, trust)?;
        reading::position(&dealt, &self.layout)
            .map_err(|fault| fault.during(|| "in what deal returns".into()))
    }

    pub(super) fn moves(&self, position: &[i32], trust: Trust) -> Result<Vec<Move>, Fault> {
        let returned = self.call(&self.moves, position, &Value::Nil, trust);
        let moves = returned.and_then(|returned| reading::moves(&returned));
        moves.map_err(|fault| self.place(fault, position, None))
    }

    /// Without those whose weight is 0. Only a proven move is being played, so only it gets its sentences.
    pub(super) fn outcomes(
        &self,
        position: &[i32],
        made: Move,
        trust: Trust,
    ) -> Result<Vec<Branch>, Fault> {
        let read = || {
            let made = self.words.for_lua(&self.sandbox.lua, made)?;
            let returned = self.call(&self.outcomes, position, &made, trust)?;
            let branches = reading::outcomes(&returned, &self.layout, trust == Trust::Proven)?;
            let numbers: usize = branches.iter().map(Branch::size).sum();
            self.sandbox.meter.charge(COST_OF_A_NUMBER * numbers as u64);
            Ok(branches)
        };
        read().map_err(|fault| self.place(fault, position, Some(made)))
    }

    pub(super) fn show(&self, position: &[i32]) -> Result<String, Fault> {
        let returned = self.call(&self.show, position, &Value::Nil, Trust::New);
        let shown = returned.and_then(|returned| reading::text(&returned, "what show returns"));
        shown.map_err(|fault| self.place(fault, position, None))
    }

    pub(super) fn place(&self, fault: Fault, position: &[i32], made: Option<Move>) -> Fault {
        fault.at(|| describe(&self.layout.fields, position), made)
    }

    fn call(
        &self,
        rule: &Rule,
        position: &[i32],
        made: &Value,
        trust: Trust,
    ) -> Result<Value, Fault> {
        let meter = &self.sandbox.meter;
        meter.charge(COST_OF_A_CALL + COST_OF_A_NUMBER * position.len() as u64);
        let returned = rule.call(|function| {
            meter.start_a_call(trust);
            function.call((made, passing::arguments(&self.layout.fields, position)))
        });
        returned.map_err(explain)
    }
}
