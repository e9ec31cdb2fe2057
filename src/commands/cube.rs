//! The cube: any string or list of 6·n² stickers, or a number n for the solved cube.

use super::stack::push;
use crate::cube::{self, Cost, Moves, Size};
use crate::machine::Machine;
use crate::value::{Fault, Kind, List, Result, TextBuilder, Value, meter};

/// Adds the position to an error about moves. An error about a path has its position already.
fn located(text: &str) -> impl Fn(cube::Error) -> Fault {
    move |error| {
        let position = text[..text.floor_char_boundary(error.span.start)]
            .chars()
            .count()
            + 1;
        Fault::invalid(format!("{} (character {position})", error.message))
    }
}

fn plain(error: cube::Error) -> Fault {
    Fault::invalid(error.message)
}

fn pay(cost: Cost) -> Result<()> {
    meter::afford(meter::saturated(cost.bytes))?;
    meter::spend(meter::saturated(cost.steps / 4))
}

fn stickers(cube: &Value) -> Result<(Size, Value)> {
    let stickers = if cube.is_number() {
        solved(cube)?
    } else {
        cube.clone()
    };
    Ok((
        Size::from_stickers(stickers.length()?).map_err(plain)?,
        stickers,
    ))
}

command! { "Ж" "ant" deep();
    also "ant on a cube";
    "s" One(ant), "the colours that an ant steps onto on the solved cube: ^ steps, < and > turn", r#""^^>^^<^^^" ant"# => r#""wrrgggy""#;
}
fn ant(path: &Value) -> Result<Value> {
    let path = path.string()?;
    meter::prepare_bytes(path.len())?;
    Value::text(cube::ant(&path).map_err(plain)?)
}

command! { "#Ж" "walk";
    also "walk on cube, ant path";
    "as" Two(walk), "the stickers that the ant steps onto on any cube", r#"2 "^^^" walk"# => r#""rry""#;
}
fn walk(cube: &Value, path: &Value) -> Result<Value> {
    let ((size, cube), path) = (stickers(cube)?, path.string()?);
    let stickers = cube.items()?;
    meter::spend(path.len())?;
    let places = cube::walk(size, &path).map(|place| place.map_err(plain));
    let visited = places.map(|place| Ok(&stickers[place?]));
    match cube.kind() {
        Kind::Text => {
            let mut text = TextBuilder::new();
            { visited }.try_for_each(|each| text.push_value(each?))?;
            text.finish().map(Value::from)
        }
        _ => Value::try_collect(visited.map(Result::<&Value>::cloned)),
    }
}

command! { "#U" "cube" deep();
    also "rubik's cube, solved cube";
    "n" One(solved), "the solved n×n×n cube", "1 cube" => r#""wbrygo""#;
}
fn solved(layers: &Value) -> Result<Value> {
    layers.whole()?;
    let size = Size::new(layers.count()?).map_err(plain)?;
    meter::prepare_bytes(size.stickers())?;
    Value::text(cube::solved(size))
}

command! { "#R" "twist";
    also "apply moves, turn cube, apply algorithm, rubik's cube moves";
    "as" Two(twist), "apply moves to a cube", r#"1 "x" twist"# => r#""rbyogw""#;
}
fn twist(cube: &Value, moves: &Value) -> Result<Value> {
    let ((size, cube), text) = (stickers(cube)?, moves.string()?);
    let moves = parse(&text, size)?;
    let permutation = moves.permutation(size).map_err(located(&text))?;
    let stickers = cube.items()?;
    let _scratch = meter::Charge::of(stickers.len(), size_of::<Value>())?;
    cube.kind().collect(&permutation.apply(&stickers))
}

/// Parses moves, and also charges for the permutation that the caller will build.
fn parse(text: &str, size: Size) -> Result<Moves<'_>> {
    pay(Moves::parsing_cost(text))?;
    let moves = Moves::parse(text).map_err(located(text))?;
    pay(moves.permutation_cost(size).map_err(located(text))?)?;
    Ok(moves)
}

command! { "#O" "order" deep();
    also "order of algorithm, order of moves";
    "s" One(order), "how many repeats of the moves bring the 3×3×3 back", r#""R U" order"# => "105";
}
fn order(moves: &Value) -> Result<Value> {
    let text = moves.string()?;
    let permutation = parse(&text, Size::STANDARD)?.permutation(Size::STANDARD);
    Value::integer(permutation.map_err(located(&text))?.order())
}

command! { "#'" "invert-moves" deep();
    also "inverse algorithm, undo moves, reverse scramble";
    "s" One(|a| rewrite(a, |moves| moves.inverse())), "the moves that undo these, in any letters", r#""R U2 F'" invert-moves"# => r#""F U2 R'""#;
}
command! { "#=" "simplify-moves" deep();
    also "cancel moves, simplify algorithm";
    "s" One(|a| rewrite(a, |moves| moves.simplified())), "merge and cancel moves, keeping their spelling", r#""u' u2 u2" simplify-moves"# => r#""u'""#;
}
fn rewrite(
    moves: &Value,
    how: fn(&Moves) -> std::result::Result<String, cube::Error>,
) -> Result<Value> {
    let text = moves.string()?;
    let moves = parse_any_letters(&text)?;
    pay(moves.rewriting_cost().map_err(located(&text))?)?;
    Value::text(how(&moves).map_err(located(&text))?)
}

command! { "#H" "count-moves" deep();
    also "move count, htm";
    "s" One(|a| Value::integer(parse_any_letters(&a.string()?)?.metrics().htm)), "the length in the half-turn metric", r#""R2 M x" count-moves"# => "3";
}
fn parse_any_letters(text: &str) -> Result<Moves<'_>> {
    pay(Moves::parsing_cost(text))?;
    Moves::parse_any_letters(text).map_err(located(text))
}

command! { "#Q" "is-solved";
    also "cube solved";
    "a" One(is_solved), "whether every face is one colour, however the cube is held", r#"3 "x y" twist is-solved"# => "1";
}
fn is_solved(cube: &Value) -> Result<Value> {
    let (size, cube) = stickers(cube)?;
    Ok(cube::is_solved(size, &cube.items()?).into())
}

command! { "#+" "net";
    also "unfold cube, draw cube";
    "a" One(net), "the unfolded cube, as lines of text", "1 net" => r#"[" w", "grbo", " y"]"#;
}
fn net(cube: &Value) -> Result<Value> {
    let (size, cube) = stickers(cube)?;
    let (stickers, blank) = (cube.items()?, Value::from(' '));
    meter::prepare_items(2 * stickers.len())?;
    Value::try_collect(cube::net(size).into_iter().map(|row| {
        let row = row.into_iter();
        Kind::Text.build(List::collect(
            row.map(|place| place.map_or(&blank, |it| &stickers[it])),
        )?)
    }))
}

command! { "#p" "pieces";
    also "cubies, corners and edges";
    "a" One(pieces), "the stickers of each corner, then each edge, then each centre", "3 pieces lengths run-lengths" => "[8, 12, 6]";
}
fn pieces(cube: &Value) -> Result<Value> {
    let (size, cube) = stickers(cube)?;
    let stickers = cube.items()?;
    meter::prepare_items(4 * stickers.len())?;
    let piece = |places: Vec<usize>| {
        cube.kind()
            .collect(places.iter().map(|&place| &stickers[place]))
    };
    Value::try_collect(cube::pieces(size).into_iter().map(piece))
}

command! { "#?" "scramble" random();
    also "random moves, scramble cube";
    "n" Stack(1, scramble), "n random face turns, with no face twice running and no axis three times", "20 scramble count-moves" => "20";
}
fn scramble(machine: &mut Machine) -> Result<()> {
    let length = machine.pop()?.count()?;
    let (mut moves, mut before) = (TextBuilder::with_capacity(length.saturating_mul(3))?, "");
    for (letter, ending) in cube::scramble_turns(|bound| machine.random.below(bound)).take(length) {
        meter::spend(1)?;
        moves.push_str(std::mem::replace(&mut before, " "))?;
        moves.push(letter).and_then(|()| moves.push_str(ending))?;
    }
    push(machine, moves.finish().map(Value::from))
}
