// Made from the types in src/service/page by `UPDATE_DOCS=1 cargo test typescript`.

export const CONTEST_DEFAULTS = { max: 15, starts: 20 } as const;

export type AnswerCells = { path: string,
/**
 * Its code.
 */
cells: Array<Piece>, untouched: boolean,
/**
 * Why its file cannot be read.
 */
problem: ShownError | null, };

export type Bilingual = { en: string, ja: string, };

/**
 * What a file holds.
 */
export type Book = { cells: Array<Piece>,
/**
 * The name that its author gave it.
 */
title?: string, nickname?: string, stamp?: Stamp, backup?: unknown, jupyter?: object, };

export type Challenge = {
/**
 * As it was typed. If it is empty, the game has the usual start.
 */
position: string,
/**
 * A ready-made player, a function or a file. Without one, the father plays.
 */
against?: string | null, rules?: string | null,
/**
 * Whether the person moves second.
 */
second: boolean, };

export type ClassWork = { labels: Array<string>, pupils: Array<PupilWork>, doubts: Array<Doubt>, left_out: Array<LeftOut>, };

/**
 * One error in one exercise, and the rows that have it.
 */
export type CommonMistake = { column: number, message: string, hint: string | null, rows: Array<number>, };

export type Completions = {
/**
 * Where the word that they would replace begins.
 */
from: number, names: Array<string>, };

export type ContestSetup = {
/**
 * Each one's name, which no other has.
 */
entries: Array<[string, Source]>, seed: string, rules: string | null, heaps: number | null, max: number | null, starts: number,
/**
 * The notebooks that the rules name or import.
 */
files: { [key in string]: Array<Piece> }, };

/**
 * What the teacher knows better. A row is given by its name or by its id.
 */
export type Correction = { "join": { row: string, into: string, } } | { "rename": { row: string, name: string, } } | { "remove": { row: string, } };

/**
 * Rows that may be one pupil's.
 */
export type Doubt = { names: Array<string>, why: Text, };

export type DuelSetup = { challenge: Challenge, seed: number,
/**
 * A notebook to play against, under the name that the challenge gives.
 */
opponent: Array<Piece> | null,
/**
 * The cells that the challenge's names come from, in place of the session.
 */
code?: Array<string>, files: { [key in string]: Array<Piece> }, };

export type DuelState = {
/**
 * The answer to the last line.
 */
said: Array<Shown>, positions: Array<Heaps>, over: boolean,
/**
 * Whether a move takes from one heap only.
 */
oneHeap: boolean,
/**
 * Whether picking stones is enough to tell every move.
 */
tappable: boolean, look: Look,
/**
 * What each heap stands for, where the rules say.
 */
names: Array<string>,
/**
 * Whether the first piece of a bar of chocolate is the bitter one.
 */
bitter: boolean,
/**
 * Whether the rules say where a game begins. Nim begins from the twins' (3,5,7).
 */
hasStart: boolean,
/**
 * What the person may hand over, unless there are too many to list.
 */
moves: Array<Heaps> | null, };

/**
 * The teacher's copy of an exercise.
 */
export type ExerciseCells = { path: string,
/**
 * What its teacher calls it now.
 */
title: string | null, cells: Array<Piece>, };

export type Format = "rhai" | "ipynb" | "html";

export type Game = {
/**
 * In the order that they move.
 */
entries: [number, number], look: Look, positions: Array<Heaps>,
/**
 * There is none if both forfeit.
 */
winner: number | null,
/**
 * Why each forfeited, if it did.
 */
forfeits: [Text | null, Text | null],
/**
 * HTML. There is none if no move was made.
 */
review: Text | null, };

export type Grade = { "kind": "passed" } | { "kind": "failing", message: string, hint: string | null, } | { "kind": "not_proved" } | { "kind": "not_started" } | { "kind": "missing" };

export type HandedStrategies = { entries: Array<HandedStrategy>, doubts: Array<Doubt>, left_out: Array<LeftOut>, };

export type HandedStrategy = { name: string, path: string, source: Source, identity: Identity,
/**
 * The school's count of the pupil's hand-ins, and then the time by the pupil's clock.
 */
version: [number, number | null],
/**
 * The earlier entry that is certainly the same pupil's.
 */
follows: number | null, };

export type Heading = {
/**
 * Such as `report/01_first_tries`.
 */
path: string, title: Bilingual, };

/**
 * In digits, as a heap may be too large for one of JavaScript's numbers.
 */
export type Heaps = Array<string>;

/**
 * What a pupil is known by. The page stores it with an entry, so this form must stay readable.
 */
export type Identity = {
/**
 * The school's folders and rows. They outrank the signatures, since files get copied.
 */
places: Array<string>, signatures: Array<string>, };

export type Kind = "code" | "markdown" | "raw";

/**
 * A file, a folder or a link that is not used.
 */
export type LeftOut = { what: string, why: Text, };

export type LessonCells = { heading: Heading, cells: Array<Piece>, };

/**
 * One file. The bytes of them all follow the request, in order.
 */
export type Listed = {
/**
 * The file, folder or zip that was chosen. It is empty for pasted text.
 */
given: string,
/**
 * The path in there. It is empty for a file that was chosen itself.
 */
inside: string, length: number,
/**
 * Why it gave no bytes.
 */
trouble?: Bilingual, };

/**
 * How a position is drawn.
 */
export type Look = "stones" | "bar" | "strip" | "board";

/**
 * The text of a file, or the HTML of a note, and what could not go into it.
 */
export type Made = { text: string, warnings: Array<Bilingual>, };

/**
 * A stretch of one line, in UTF-16 units.
 */
export type Mark = {
/**
 * The line's number, from 1.
 */
number: number, line: string, from: number, to: number, };

/**
 * How two entries did against each other.
 */
export type MatchResult = { pair: [number, number], scores: [Score, Score], };

/**
 * A request gets any amount of output and progress, and then one reply or failure.
 */
export type Message = { "output": Shown } | { "progress": number | null } | { "reply": Reply } | { "failure": ShownError };

/**
 * A cell as the page stores it, so this form must stay readable.
 */
export type Piece = { kind: Kind, text: string, id?: string,
/**
 * Prose that is only for readers of this language.
 */
lang?: string, hint?: boolean, answer?: boolean,
/**
 * Prose that is shown only with the code below it.
 */
about_code?: boolean,
/**
 * Code that is folded away.
 */
hide?: boolean,
/**
 * Code with a mistake that is kept on purpose.
 */
error?: boolean,
/**
 * An exercise's check.
 */
check?: boolean,
/**
 * The teacher's own answer, which is not given out.
 */
model?: boolean,
/**
 * For each name, its data by MIME type.
 */
attachments?: Record<string, Record<string, unknown>>, results?: Results, jupyter?: object, };

export type Place = { rank: number, name: string, score: Score, };

export type PupilWork = {
/**
 * What a correction knows the row by.
 */
id: string, name: string, from: string | null,
/**
 * One for each exercise.
 */
answers: Array<AnswerCells | null>,
/**
 * Whether an exercise with no file has simply not been started.
 */
is_backup: boolean, files: { [key in string]: Array<Piece> }, };

/**
 * How a cell ended.
 */
export type Ran = { ok: boolean,
/**
 * Code that would do again what the cell did, should the session be lost.
 */
redo: string,
/**
 * Whether it may have changed the session. Code that does not parse has not, nor has `:help`.
 */
had_effect: boolean,
/**
 * Whether Stop cut it short.
 */
stopped: boolean,
/**
 * The game that a `:play` cell asks for.
 */
challenge: Challenge | null, };

/**
 * A view in every form that it has.
 */
export type Rendered = { text: string, html: string, svg: string | null,
/**
 * Whether the HTML adds nothing to the text.
 */
plain: boolean,
/**
 * Its table, for a reader of the page to download.
 */
csv: string | null, };

export type Reply = { "lessons": Array<Heading> } | { "lesson": LessonCells | null } | { "read": Book } | { "unzip": Array<[string, string]> } | { "link": Shared } | { "write": Made } | { "note": Made } | { "photos": Array<string> } | { "to_typed": string } | { "from_typed": string } | { "usage": Usage } | { "imports": Array<string> } | { "rename_imports": string } | { "games": Array<Array<string>> } | { "tokens": Array<[number, number, TokenKind]> } | { "complete": Completions } | { "help": string | null } | { "reference": Array<Topic> } | { "help_at": string | null } | { "signature": string | null } | { "seed": null } | { "run": Ran } | { "check": null } | { "judge": ShownError | null } | { "flaws": Array<ShownError> } | { "class": ClassWork } | { "sheet": SheetSummary } | { "duel": DuelState } | { "flaw": ShownError | null } | { "strategies": HandedStrategies } | { "names": Array<string> } | { "contest": Array<[number, number]> } | { "match": MatchResult } | { "replay": Array<Game> } | { "standings": Standings };

/**
 * Each is answered by the `Reply` of the same name.
 */
export type Request = { "lessons": Record<symbol, never> } | { "lesson": { path: string, } } | { "read": { name: string, } } | { "unzip": { name: string, } } | { "link": { share: string, } } | { "write": { format: Format, name: string, book: Book, with_code: boolean, } } | { "note": { cell: Piece, } } | { "photos": { cell: Piece, } } | { "to_typed": { text: string, } } | { "from_typed": { text: string, } } | { "usage": { code: string, } } | { "imports": { code: string, } } | { "rename_imports": { code: string, new_names: { [key in string]: string }, } } | { "games": { cells: Array<string>, } } | { "tokens": { code: string, } } | { "complete": { code: string, cursor: number, } } | { "help": { name: string, } } | { "reference": { words: string, } } | { "help_at": { code: string, cursor: number, } } | { "signature": { code: string, } } | { "seed": { seed: number, } } | { "run": { code: string, files: { [key in string]: Array<Piece> }, } } | { "check": { name: string, cells: Array<Piece>, files: { [key in string]: Array<Piece> }, } } | { "judge": { exercise: ExerciseCells, cells: Array<Piece>, files: { [key in string]: Array<Piece> },
/**
 * Whether it has the time limit of an answer among a class's.
 */
timed: boolean, } } | { "flaws": { exercise: ExerciseCells, } } | { "class": { files: Array<Listed>, exercises: Array<ExerciseCells>, corrections: Array<Correction>, } } | { "sheet": Sheet } | { "duel": { setup: DuelSetup, lines: Array<string>, } } | { "flaw": { name: string, source: Source, } } | { "strategies": { files: Array<Listed>,
/**
 * Whose each entry so far is.
 */
earlier: Array<Identity>, } } | { "names": { names: Array<string>, } } | { "contest": ContestSetup } | { "match": { pair: [number, number], } } | { "replay": { pair: [number, number], } } | { "standings": { results: Array<MatchResult>, } };

export type ResultState = "current" | "out_of_date" | "from_file";

/**
 * All that a cell showed when it last ran.
 */
export type Results = { outputs: Array<Shown>, state: ResultState, };

export type Score = { games: number, wins: number, forfeits: number,
/**
 * Why the first forfeit happened.
 */
reason: Text | null,
/**
 * The games in which it could have won for certain, and made a move that gave that up.
 */
thrown_away: number,
/**
 * The name of the rules that it was written for, if they are not the contest's.
 */
other_rules: string | null, };

/**
 * A script in the percent format, and its name. Links live in other people's mail, so this form
 * must stay readable.
 */
export type Shared = { name: string, text: string,
/**
 * The scripts that it imports, by name.
 */
imports?: { [key in string]: string },
/**
 * The scripts of a teacher's pack, by path. There is then no `text`.
 */
pack?: { [key in string]: string },
/**
 * What fixes its random choices.
 */
seed?: number, };

export type Sheet = {
/**
 * What stands at the top of each exercise's column.
 */
labels: Array<string>, rows: Array<SheetRow>, };

export type SheetRow = { name: string,
/**
 * The pupil's nickname, or else what their work came in.
 */
from: string | null, grades: Array<Grade>, };

export type SheetSummary = { csv: string, mistakes: Array<CommonMistake>, };

export type Shown = { "kind": "print", text: string, } | { "kind": "view" } & Rendered | { "kind": "value" } & Rendered | { "kind": "error" } & ShownError;

export type ShownError = {
/**
 * The name of its `ErrorKind`.
 */
cause: string, message: string, hint: string | null,
/**
 * With the marked line and the advice.
 */
text: string, warning: boolean,
/**
 * Where it went wrong, then the call that led there.
 */
marks: Array<Mark>,
/**
 * For a reader who changes language. An error that came in a file has only one.
 */
translated?: Translated, };

/**
 * An entry as the page stores it, so this form must stay readable.
 */
export type Source = { "ready_made": string } | { "cells": Array<[string, number]> } | { "problem": { en: string, ja: string, } };

/**
 * It is in files and links, so this form must stay readable.
 */
export type Stamp = {
/**
 * The path of the exercise that it answers, such as `packs/Week 1/exercises/2_double`.
 */
exercise?: string,
/**
 * A random word that the site gives to each pupil.
 */
author?: string,
/**
 * Of two from one author, the newer has the greater.
 */
version?: number,
/**
 * Whether the pupil chose it as their entry for a contest.
 */
entry?: boolean, };

/**
 * It is in both languages and holds no HTML, as the page stores it. So this form must stay readable.
 */
export type Standings = { places: Array<Place>, captions: Array<Text>, forfeits: Array<Text>, warnings: Array<Text>, csv: Text, };

/**
 * A message in both languages. There is no way to make one with a translation missing.
 */
export type Text = { en: string, ja: string, };

export type TokenKind = "comment" | "text" | "number" | "keyword" | "builtin" | "name";

/**
 * One entry in the page's reference.
 */
export type Topic = { section: string, title: string, summary: string, html: string, example: string, };

export type Translated = { en: Wording, ja: Wording, };

/**
 * By this the page tells which cells make up an exercise's answer.
 */
export type Usage = { declares: Array<string>, reads: Array<string>, };

export type Wording = { message: string, hint: string | null, };
