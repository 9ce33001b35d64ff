# From the output of packaging/describe, the generated parts of the man page, the completion and
# the docs: an object of lists of lines.
include "layout";

# The job's own command has no name.
def command_word: if . == "" then "job" else . end;

def synopsis: ["harness", .name, .usage] | map(select(. != "")) | join(" ");

def with_value: [.spelling, .value // empty] | join(" ");

def option_text($all):
    if .completion == "formats" then "\(.about) \([$all.formats[].name | code] | listed("or"))."
    else .about end;

def sections: . as $options | reduce .[].section as $title ([]; . - [$title] + [$title])
    | .[] as $title | {$title, options: [$options[] | select(.section == $title)]};

def places($all):
    if (.commands | length) == ($all.commands | length) then ["all"]
    else (.commands | map(command_word)) + [select(.in_case) | "case"] end;

def spellings(condition): [.options[] | select(condition).spelling | code] | listed("and");

def roff_literal: gsub("-"; "\\-");

# Code is bold, and a link names its page of the manual.
def roff_text:
    gsub("\\[(?<text>[^]]*)\\]\\((?<page>[^)#]*)[^)]*\\)"; "\(.text) (\(.page))")
    | gsub("`(?<code>[^`]*)`"; "\\fB\(.code | roff_literal)\\fR")
    | wrapped(78) | sub("^(?<mark>[.'])"; "\\&\(.mark)");

# Words in capitals stand for values.
def roff_usage: roff_literal | gsub("(?<name>(?<!-)\\b[A-Z]+\\b)"; "\\fI\(.name)\\fR");

def shell_list($name): "_pmix_harness_\($name)='", (join(" ") | wrapped(100)), "'";

. as $all | {
    "man-synopsis": [".nf",
        (.commands[] | "\\fBharness\(if .name == "" then "" else " " + .name end)\\fR \(.usage | roff_usage)"),
        ".fi"],
    "man-commands": [.commands[1:][] | ".TP", ".B \(.name)", (.about | roff_text)],
    "man-options": [.options | sections | ".SS \(.title)", (.options[] |
        ".TP",
        (if .value then ".BR \(.spelling | roff_literal) \" \(.value | roff_usage)\""
         else ".B \(.spelling | roff_literal)" end),
        (option_text($all) | roff_text),
        "[\(places($all) | join(", "))]")],

    "completion": [
        ([.commands[1:][].name] | shell_list("command_names")),
        ([.formats[].name] | shell_list("format_names")),
        (.callbacks | sort | shell_list("callback_names")),
        "_pmix_harness_option_rows='",
        (.options[] | [.spelling, (.commands | map(command_word) | join(",")),
            if .value == null then "none"
            elif .completion == "either" then .value
            else .completion // "any" end] | join(" ")),
        "'"],

    "commands": [table(["Command", "What it does"]; "---";
        .commands[] | [(synopsis | code), .about])],
    "options": [(.options | sections | table([.title, "For", "Meaning"]; "---";
            .options[] | [(with_value | code), (places($all) | join(", ")), option_text($all)]), ""),
        ("`--launcher` refuses `--ppn`, \(spellings(.own_host_only)), which are for the harness's own host. " +
         "For one program, `-j` refuses \(spellings(.one_lane_only))." | wrapped(110))],
    "formats": [table(["Format", "Use"]; "---"; .formats[] | [(.name | code), .about])]
}
