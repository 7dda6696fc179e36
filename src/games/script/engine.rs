//! Asks a script about its game: a deal, a position's moves, a move's outcomes, and a picture.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::Value;

use super::Fault;
use super::function::{ScriptFunction, SealedCopy};
use super::meter::Trust;
use super::passing::{self, LuaMoves};
use super::position::{Numbers, describe};
use super::reading::{self, Branch, Layout};
use super::sandbox::Sandbox;
use crate::games::{Draws, Move};
use crate::model::Script;

/// What is charged for each call, and for each number that passes in or out, beside the script's own work.
const COST_OF_A_CALL: u64 = 50;
const COST_OF_A_NUMBER: u64 = 5;
const ENGINES_ON_A_THREAD: usize = 8;

pub(super) struct Engine {
    sandbox: Sandbox,
    moves: ScriptFunction,
    outcomes: ScriptFunction,
    show: ScriptFunction,
    layout: Layout,
    lua_moves: LuaMoves,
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
        let sealed = SealedCopy::of(script, &sandbox)?;
        let named = |name| ScriptFunction::named(name, script, &sandbox, sealed.as_ref());
        Ok(Self {
            moves: named("moves")?,
            outcomes: named("outcomes")?,
            show: named("show")?,
            layout: Layout::new(&sandbox.lua, &script.fields)?,
            lua_moves: LuaMoves::default(),
            sandbox,
        })
    }

    /// In instructions, since the engine was made.
    pub(super) fn work_done(&self) -> u64 {
        self.sandbox.meter.instructions_used()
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
            let made = self.lua_moves.get(&self.sandbox.lua, made)?;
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
        function: &ScriptFunction,
        position: &[i32],
        made: &Value,
        trust: Trust,
    ) -> Result<Value, Fault> {
        self.sandbox.meter.charge(COST_OF_A_CALL + COST_OF_A_NUMBER * position.len() as u64);
        let arguments = || (made, passing::arguments(&self.layout.fields, position));
        function.call(&self.sandbox, trust, arguments)
    }
}
