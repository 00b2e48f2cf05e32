//! The question: what is chosen, who is told what, what is said, and what is asked.

use std::io::{self, Write};

use sumprod::puzzle::Solution;
use sumprod::puzzle::tree::{Form, Statement};

use crate::puzzle::markdown::escaped;
use crate::puzzle::printer::{Table, Voice, Words, leaves_out_too_much};
use crate::puzzle::worked::wording::Wording;

const RULES: &str = "All of this is common knowledge, but what each player learns is private. The players reason perfectly and hear every remark. Each remark is true at the moment just before it is made.";

/// A piece of the question. Its texts are plain.
pub(super) enum Block {
    Paragraph(String),
    Table(Table),
    /// A `say`, with its number.
    Remark(usize, String),
    /// What a `repeat` plays. It is set off as a quotation, so that it is clear where it ends.
    Round(Vec<Block>),
}

pub(super) fn blocks(w: Wording, solution: &Solution) -> Vec<Block> {
    let (voice, file) = (w.voice, w.voice.printer.file);
    let is_played = |one: &Statement| matches!(one.form, Form::Say(_) | Form::Repeat(..));
    let start = file.statements.iter().position(is_played).unwrap_or(file.statements.len());
    let (opening, dialogue) = file.statements.split_at(start);
    let sentences = |statements: &[Statement], is_wanted: fn(&Form) -> bool| {
        let wanted = file.statements[..statements.len()].iter().filter(|one| is_wanted(&one.form));
        paragraph(wanted.filter_map(|one| voice.statement(one)).collect())
    };

    let setting = setting(voice);
    let mut rest = Vec::from_iter(sentences(opening, |form| matches!(form, Form::Sees(..))));
    if !file.players.is_empty() {
        rest.push(Block::Paragraph(RULES.to_owned()));
    }
    rest.extend(sentences(&file.statements, |form| matches!(form, Form::Secretly(_))));
    rest.extend(played(w, dialogue, "The next part is one round, which is played"));
    rest.extend(paragraph(tasks(voice, solution)));
    // Only now is it known what has to be explained.
    let explanations = [sentences_of_definitions(voice), voice.glossary()].concat();
    let in_symbols = in_symbols(voice, opening);
    let explanations = paragraph([explanations, voice.glossary()].concat());
    setting.into_iter().chain(paragraph(in_symbols)).chain(explanations).chain(rest).collect()
}

/// The author's sentence for each `let`. If its words have a wrong number, the literal reading takes their place.
fn sentences_of_definitions(voice: Voice) -> Vec<String> {
    let is_a_let = |one: &&Statement| {
        matches!(one.form, Form::Let(..) | Form::LetList(..) | Form::LetFunction(..))
    };
    let definitions = voice.printer.file.statements.iter().filter(is_a_let);
    let sentence = |one| match voice.printer.foreign_number(one) {
        Some(_) => voice.statement(one),
        None => voice.sentence_for(one),
    };
    definitions.filter_map(sentence).collect()
}

/// If a variable has been printed that the author's sentences stand in for, the literal reading of those that
/// say what is chosen and who is told what, among the `opening` lines.
fn in_symbols<'p>(voice: Voice<'p>, opening: &'p [Statement]) -> Vec<String> {
    let printer = voice.printer;
    let is_replaced = |one: &&Statement| {
        voice.sentence_for(one).is_some_and(|sentence| !leaves_out_too_much(&sentence, &one.form))
    };
    let is_a_choice = |one: &&Statement| matches!(one.form, Form::Choose(_));
    let choices = || printer.file.statements.iter().filter(is_a_choice).filter(is_replaced);
    if !choices().flat_map(|one| one.form.declared()).any(|name| printer.has_printed(&name.text)) {
        return Vec::new();
    }
    let sights =
        opening.iter().filter(|one| matches!(one.form, Form::Sees(..))).filter(is_replaced);
    let literal =
        choices().chain(sights).filter_map(|one| printer.voice(Words::Literal).statement(one));
    ["In symbols:".to_owned()].into_iter().chain(literal).collect()
}

fn paragraph(sentences: Vec<String>) -> Option<Block> {
    (!sentences.is_empty()).then(|| Block::Paragraph(sentences.join(" ")))
}

/// What is chosen, and what everybody knows of it.
fn setting(voice: Voice) -> Vec<Block> {
    let (mut blocks, mut sentences) = (Vec::new(), Vec::new());
    for statement in &voice.printer.file.statements {
        if let Form::Choose(_) | Form::Where(_) = statement.form {
            sentences.extend(voice.statement(statement));
        }
        if let Form::Choose(binder) = &statement.form
            && let Some(table) = voice.table(binder)
        {
            blocks.extend(paragraph(std::mem::take(&mut sentences)));
            blocks.push(Block::Table(table));
        }
    }
    blocks.extend(paragraph(sentences));
    blocks
}

/// The dialogue. `before_a_count` opens the sentence for a `repeat` among these `statements`.
fn played<'p>(w: Wording<'p>, statements: &'p [Statement], before_a_count: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    for statement in statements {
        let sentence = || w.voice.statement(statement).unwrap_or_default();
        match &statement.form {
            Form::Sees(..) => {
                let follows_rounds = matches!(blocks.last(), Some(Block::Round(_)));
                let when = if follows_rounds { "After the last of those rounds" } else { "Then" };
                blocks.push(Block::Paragraph(format!("{when}: {}", sentence())));
            }
            Form::Say(_) => {
                let line = w.voice.printer.puzzle.line_number(statement.span);
                blocks.push(Block::Remark(w.number(line), sentence()));
            }
            Form::Repeat(count, body) if !body.is_empty() => {
                let times = match count.as_ref().map(|count| w.voice.side(count)).as_deref() {
                    None => "again and again, and stops just before a remark that would be false"
                        .to_owned(),
                    Some("1") => "once".to_owned(),
                    Some(count) => format!("{count} times"),
                };
                blocks.push(Block::Paragraph(format!("{before_a_count} {times}:")));
                blocks.push(Block::Round(played(
                    w,
                    body,
                    "In each of those rounds, this smaller part is played",
                )));
            }
            _ => {}
        }
    }
    blocks
}

/// What the reader is to find.
fn tasks(voice: Voice, solution: &Solution) -> Vec<String> {
    let is_ask = |one: &&Statement| matches!(one.form, Form::Ask(_) | Form::AskWhether(_));
    let asked =
        voice.printer.file.statements.iter().find(is_ask).and_then(|one| voice.statement(one));
    let mut tasks = Vec::new();
    if let Some(stops) = &solution.stops {
        tasks.push("Which remark is the first that would be false, and in which round?".to_owned());
        if stops.iter().len() > 1 {
            tasks.push(
                "Answer for each possibility that fits all that you know when those rounds begin."
                    .to_owned(),
            );
        }
        let Some(asked) = asked else { return tasks };
        tasks.push(format!("Then go back to when those rounds begin. {asked}"));
    } else {
        tasks.push(asked.unwrap_or_else(|| format!("Find {}.", voice.the_choice())));
    }
    if solution.whether.is_none() && solution.answers.rows().len() > 1 {
        tasks.push("Give all the possible answers.".to_owned());
    }
    tasks
}

/// Writes the `blocks` as Markdown, with this `margin` before each line.
pub(super) fn write(
    w: Wording,
    out: &mut impl Write,
    blocks: &[Block],
    margin: &str,
) -> io::Result<()> {
    for (place, block) in blocks.iter().enumerate() {
        let goes_on_a_list = place > 0
            && matches!(blocks[place - 1..=place], [Block::Remark(..), Block::Remark(..)]);
        if place > 0 && !goes_on_a_list {
            writeln!(out, "{}", margin.trim_end())?;
        }
        match block {
            Block::Paragraph(text) => writeln!(out, "{margin}{}", escaped(text))?,
            Block::Remark(number, text) => writeln!(out, "{margin}{number}. {}", escaped(text))?,
            Block::Round(inner) => write(w, out, inner, &format!("{margin}> "))?,
            Block::Table(rows) => {
                for (index, (first, rest)) in rows.iter().enumerate() {
                    let rest = Vec::from_iter(rest.iter().map(|item| w.together(escaped(item))));
                    writeln!(out, "| {} | {} |", escaped(first), rest.join(", "))?;
                    if index == 0 {
                        writeln!(out, "|---|---|")?;
                    }
                }
            }
        }
    }
    Ok(())
}
