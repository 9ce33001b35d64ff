# Ways to lay text out. Each gives a stream of lines.

def code: "`\(.)`";

# A list of words as "a, b and c"
def listed($last): if length < 2 then join("") else "\(.[:-1] | join(", ")) \($last) \(.[-1])" end;

def wrapped($width):
    reduce splits(" ") as $word ([];
        if length > 0 and (.[-1] | length) + 1 + ($word | length) <= $width
        then .[-1] += " " + $word else . + [$word] end) | .[];

def table_row: "| \(map(tostring | gsub("\\|"; "\\|")) | join(" | ")) |";

# A Markdown table. `$rule` aligns the columns after the first.
def table($heading; $rule; rows):
    ($heading | table_row), "|---|\($heading[1:] | map($rule + "|") | join(""))", (rows | table_row);
