//! Choices whose meaning depends on the others: what they refer to, and a shuffle that keeps that.

use rand::Rng;
use rand::seq::SliceRandom;

use crate::words::{ALPHABETS, among, fold, truth};

/// "All", "none", "both" and "neither", as `fold` leaves them.
const SWEEPING: &str = "all none both neither any either \
    todas todos ninguna ninguno ambas ambos alle alles keine keiner keines keins nichts beide beides \
    toutes tous aucune aucun deux nenhuma nenhum все всё оба обе ни нет ничего \
    כל כולן כולם אף שתי";
/// Words that point at the other choices.
const POINTING: &str = "above these those them listed previous preceding foregoing mentioned \
    answers options choices others correct \
    anteriores anterior respuestas opciones correctas correcta ellas ellos estas estos \
    genannten genannte oben obigen antworten antwort davon diesen richtig \
    dessus precedentes reponses reponse propositions ces \
    acima alternativas respostas opcoes corretas correta \
    перечисленное перечисленного перечисленные перечисленных вышеперечисленное \
    вышеперечисленного вышеперечисленные вышеперечисленных ответы ответа ответов варианты \
    варианта вариантов верны верного правильного \
    התשובות תשובה מהתשובות הנ מהנ לעיל נכונות";
/// Words that join the names of choices: "A and B".
const JOINING: &str = "and or nor y o ni und oder noch et ou e nem и или ו או";
/// Words that can stand around those names: "only answers A and B are correct".
const AROUND: &str = "both neither either only just not but are is correct true right the of \
    same as see all except solo solamente son la las ambas correctas correcta \
    nur sowohl als auch weder sind ist richtig seulement sont les correctes \
    apenas somente sao estao corretas только верны верно оба ни רק גם נכונות";
/// Nouns for a choice, after which a single letter or number names one.
const NOUNS: &str = "answer answers option options choice choices respuesta respuestas opcion \
    opciones antwort antworten reponse reponses resposta respostas alternativa alternativas \
    ответ ответы вариант варианты תשובה תשובות";

pub(crate) fn shuffled<R: Rng + ?Sized>(choices: &[String], rng: &mut R) -> Vec<usize> {
    let all = 0..choices.len();
    let folded: Vec<String> = choices.iter().map(|choice| fold(choice)).collect();
    let true_or_false = choices.iter().filter(|choice| truth(choice).is_some()).count() >= 2;
    if true_or_false || folded.iter().any(|choice| names_others(choice, choices.len())) {
        return all.collect();
    }
    let (last, mut order): (Vec<_>, Vec<_>) = all.partition(|&i| sums_up(&folded[i]));
    order.shuffle(rng);
    order.extend(last);
    order
}

/// The other choices that the one at `index` speaks of.
pub(crate) fn referents(choices: &[String], index: usize) -> Vec<usize> {
    let (choice, count) = (fold(&choices[index]), choices.len());
    let others = (0..count).filter(|&other| other != index);
    if names_others(&choice, count) {
        let named: Vec<_> = choice.split(' ').filter_map(|word| named(word, count)).collect();
        others.filter(|other| named.contains(other)).collect()
    } else {
        others.filter(|&other| sums_up(&choice) && !sums_up(&fold(&choices[other]))).collect()
    }
}

/// The place among `count` choices that a word such as "b" or "2" names.
fn named(word: &str, count: usize) -> Option<usize> {
    // Hebrew writes "and" as a prefix.
    let word = word.strip_prefix('ו').filter(|rest| !rest.is_empty()).unwrap_or(word);
    let letter: char = word.parse().ok()?;
    let mut alphabets = ALPHABETS.iter().chain(&["12345678"]);
    alphabets.find_map(|alphabet| alphabet.chars().take(count).position(|name| name == letter))
}

/// Whether a choice is like "none of the above".
fn sums_up(choice: &str) -> bool {
    const LONGEST: usize = 8;
    let words: Vec<&str> = choice.split(' ').collect();
    let sweeps = words.iter().take(2).any(|word| among(SWEEPING, word));
    let points = words.iter().any(|word| among(POINTING, word));
    let bare = words.len() == 1 && words[0] != "нет" || choice == "les deux";
    sweeps && (bare || points && words.len() <= LONGEST)
}

/// Whether a choice is like "both A and C" or "same as answer 2".
fn names_others(choice: &str, count: usize) -> bool {
    let is_name = |word: &str| named(word, count).is_some();
    let words: Vec<&str> = choice.split(' ').collect();
    let names = words.iter().filter(|word| is_name(word)).count();
    let is_filler = |word: &str| [JOINING, AROUND, NOUNS].iter().any(|list| among(list, word));
    let only_names = words.iter().all(|word| is_name(word) || is_filler(word));
    // "1.2" and "1, 2" are numbers, but "A, B" names choices.
    let numbers = words.iter().all(|word| word.parse::<u8>().is_ok());
    let pair = words.windows(3).any(|three| {
        let letter = |word: &str| is_name(word) && word.parse::<u8>().is_err();
        letter(three[0]) && among(JOINING, three[1]) && letter(three[2])
    });
    let called = words.windows(2).any(|two| among(NOUNS, two[0]) && is_name(two[1]));
    pair || called || (only_names && !numbers && names >= 1 && words.len() >= 2)
}
