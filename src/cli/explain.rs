//! `npctype explain`

use anyhow::{Result, anyhow};

use super::{CommandStatus, output};
use crate::lint;
use crate::syntax::{Code, find_similar_name, format_suggestion};

const LINE_WIDTH: usize = 80;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The code in a message's brackets, such as `unknown-attribute`
    code: Option<String>,
}

pub(super) fn run(args: &Args) -> Result<CommandStatus> {
    output::print(match &args.code {
        Some(name) => format_explanation(find_code(name)?),
        None => format_index(),
    })?;
    Ok(CommandStatus::Passed)
}

fn find_code(name: &str) -> Result<Code> {
    Code::from_name(name).ok_or_else(|| {
        let suggestion = find_similar_name(name, Code::ALL.iter().map(|code| code.name()));
        let help = suggestion.map_or_else(|| "`npctype explain` lists them".into(), format_suggestion);
        anyhow!("no error or warning has the code `{name}`; {help}")
    })
}

fn format_explanation(code: Code) -> String {
    let mut text = format!("{}[{}]\n\n{}", code.severity(), code.name(), wrap_text(code.explanation()));
    if let Some(lint) = lint::ALL.iter().find(|lint| lint.code == code) {
        let indent = |xml: &str| xml.lines().map(|line| format!("    {line}\n")).collect::<String>();
        text += &format!(
            "\n{}\nThis gets the warning:\n\n{}",
            wrap_text(lint.rationale),
            indent(lint.bad_example)
        );
        text += &format!("\nThis does not:\n\n{}", indent(lint.good_example));
    }
    if !code.is_error() {
        let allow =
            format!("If it is meant, write allow=\"{}\" on the element or on one around it.", code.name());
        text += &format!("\n{}", wrap_text(&allow));
    }
    text
}

fn format_index() -> String {
    let mut codes = Code::ALL.to_vec();
    codes.sort_by_key(|code| (!code.is_error(), code.name()));
    let format_line =
        |code: &Code| format!("{:7}  {:19}  {}\n", code.severity(), code.name(), code.summary());
    codes.iter().map(format_line).collect()
}

fn wrap_text(paragraph: &str) -> String {
    let mut text = String::new();
    let mut column = 0;
    for word in paragraph.split_whitespace() {
        let width = word.chars().count();
        if column > 0 {
            let fits = column + 1 + width <= LINE_WIDTH;
            text.push(if fits { ' ' } else { '\n' });
            column = if fits { column + 1 } else { 0 };
        }
        text += word;
        column += width;
    }
    text + "\n"
}
