// Package samechange decides which notes tell of one change. A wrong merge
// hides a change from someone who upgrades, so every rule would rather miss than guess.
//
// [Link] groups the notes of a project in four steps:
//
//  1. Candidates. Each note is filed under its refs, its words in order and its
//     rarest words, and meets a bounded number of the notes filed with it. The
//     work so grows with the notes, and not with their pairs.
//  2. Verdicts. The rules judge each pair of candidates: by the ref that both
//     cite if there is one, else by their words and by where their releases
//     stand in the history. Equal words are a backport on two lines that were
//     maintained side by side, but a recurring chore on one line.
//  3. Joins. Pairs are joined from the surest to the least sure, and a join is
//     refused if it would put two notes together that must be different changes.
//  4. Ids. A group keeps an id that it came with, or gets one that is made from
//     as little as tells it apart.
//
// A revert is never joined with what it undoes. Once the changes have ids, Link
// looks for the undone one among those that the revert's release has: by the
// number or commit that the revert names, else by the words that it quotes,
// else, under a heading such as "Reverts", by its own ref. A partial revert undoes nothing.
//
// [PairCopies] and [Recognise] answer a narrower question: which note of a
// release is which in another list of that release's notes, whether from a
// second input or from a state's memory. There each note has at most one partner.
package samechange
