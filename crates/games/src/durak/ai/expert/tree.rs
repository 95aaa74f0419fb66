//! The search of an open ending that is too large to solve: a tree that grows where the network's
//! ratings are best, or least tried.

use std::ops::Range;

use super::Opponent;
use super::network::Rater;
use crate::durak::ai::easy;
use crate::durak::{Move, Position, Seat};

/// About how far off a tree's figure for a move is.
pub(super) const ERROR: f32 = 0.04;
/// The most nodes, which is about the number of ratings, and the most walks from the root.
const NODES: usize = 100_000;
const WALKS: u32 = 25_000;
/// How much a move gains by having been tried little.
const CURIOSITY: f32 = 0.1;

/// Values are the searcher's expected score.
struct Node {
    mv: Move,
    children: Range<u32>,
    visits: u32,
    /// Of the leaves that the visits found.
    mean: f32,
    /// Half that, and half the best child's value.
    value: f32,
}

pub(super) struct Tree {
    root: Position,
    nodes: Vec<Node>,
    rater: Rater<'static>,
}

impl Tree {
    pub(super) fn grown(root: &Position, rater: Rater<'static>) -> Self {
        let mut tree = Self { root: *root, nodes: vec![Node::new(Move::Pass, 0.5)], rater };
        while tree.nodes.len() < NODES && tree.nodes[0].visits < WALKS {
            tree.walk();
        }
        tree
    }

    /// The move that was tried most.
    pub(super) fn best(&self) -> Move {
        let tried = self.children(0).rev().map(|child| &self.nodes[child]);
        tried.max_by_key(|node| node.visits).map_or(Move::Pass, |node| node.mv)
    }

    pub(super) fn chance(&mut self, mv: Move) -> f32 {
        let known = self.children(0).map(|child| &self.nodes[child]).find(|node| node.mv == mv);
        known.map(|node| node.value).unwrap_or_else(|| self.rater.rate(&self.root, mv))
    }

    fn seat(&self) -> Seat {
        self.root.mover()
    }

    fn children(&self, node: usize) -> Range<usize> {
        self.nodes[node].children.start as usize..self.nodes[node].children.end as usize
    }

    /// Goes down to a leaf, rates its moves, and tells the nodes above.
    fn walk(&mut self) {
        let (mut position, mut node, mut path) = (self.root, 0, Vec::new());
        let found = loop {
            if let Some(score) = position.score(self.seat()) {
                self.nodes[node] = Node {
                    visits: self.nodes[node].visits + 1,
                    ..Node::new(self.nodes[node].mv, score)
                };
                break score;
            }
            let sign = if position.mover() == self.seat() { 1.0 } else { -1.0 };
            path.push((node, sign));
            if self.children(node).is_empty() {
                self.expand(node, &position);
                if self.children(node).len() > 1 {
                    break self.best_value(node, sign);
                }
            }
            node = self.most_promising(node, sign);
            position.play(self.nodes[node].mv);
        };
        for (node, sign) in path.into_iter().rev() {
            let best = self.best_value(node, sign);
            let node = &mut self.nodes[node];
            node.visits += 1;
            node.mean += (found - node.mean) / node.visits as f32;
            node.value = (node.mean + best) / 2.0;
        }
    }

    fn expand(&mut self, node: usize, position: &Position) {
        let (first, is_own) = (self.nodes.len() as u32, position.mover() == self.seat());
        if !is_own && self.rater.opponent() == Opponent::Habitual {
            self.nodes.push(Node::new(easy::choose(position), 0.5));
        } else {
            for mv in position.options() {
                let rating = self.rater.rate(position, mv);
                self.nodes.push(Node::new(mv, if is_own { rating } else { 1.0 - rating }));
            }
        }
        self.nodes[node].children = first..self.nodes.len() as u32;
    }

    fn best_value(&self, node: usize, sign: f32) -> f32 {
        sign * self.children(node).map(|child| sign * self.nodes[child].value).fold(-1.0, f32::max)
    }

    fn most_promising(&self, node: usize, sign: f32) -> usize {
        let urge = (self.nodes[node].visits as f32).sqrt();
        let appeal = |child: usize| {
            let child = &self.nodes[child];
            sign * child.value + CURIOSITY * (urge / (child.visits + 1) as f32).sqrt()
        };
        let appeals = self.children(node).rev().map(|child| (child, appeal(child)));
        appeals.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(node, |(child, _)| child)
    }
}

impl Node {
    fn new(mv: Move, value: f32) -> Self {
        Self { mv, children: 0..0, visits: 0, mean: value, value }
    }
}
