# Usage: awk -v last=N -v list=FILE -f mutate.awk RULES SOURCE >MUTABLE_SOURCE
# Wraps each condition and each call statement of SOURCE in a macro of mutant.h. Appends a line for
# each mutant to `list`: its number, counted on from `last`, its place and its name.

function at(i) {
    return substr(code, i, 1)
}

function is_logical(i) {
    return substr(code, i, 2) == "&&" || substr(code, i, 2) == "||"
}

# Blanks comments, literals and directives, so that only code is left to search.
function blanked(text,    out, gap) {
    while (match(text, /\/\*([^*]|\*+[^*\/])*\*+\/|"([^"\\]|\\.)*"|'([^'\\]|\\.)*'|#[^\n]*/)) {
        gap = substr(text, RSTART, RLENGTH)
        gsub(/[^\n]/, gap ~ /^["']/ ? "0" : " ", gap)
        out = out substr(text, 1, RSTART - 1) gap
        text = substr(text, RSTART + RLENGTH)
    }
    return out text
}

function pair_brackets(    i, depth, open) {
    for (i = 1; i <= length(code); i++)
        if (at(i) ~ /[[({]/)
            open[++depth] = i
        else if (at(i) ~ /[])}]/)
            partner[partner[open[depth]] = i] = open[depth--]
}

# Where the operand that ends at i starts; with `whole`, the chain of && or || that does.
function left_edge(i, whole) {
    for (; at(i) !~ /[[({},;?:]/; i--) {
        if ((!whole && is_logical(i - 1)) || substr(code, i - 6, 7) ~ /^[ \n]return$/ ||
            (at(i) == "=" && substr(code, i - 1, 3) !~ /==|[<>!]=/))
            break
        if (at(i) ~ /[])]/)
            i = partner[i]
    }
    return i + 1
}

function right_edge(i) {
    for (; at(i) !~ /[])},;?:]/ && !is_logical(i); i++)
        if (at(i) ~ /[[(]/)
            i = partner[i]
    return i - 1
}

function has_operator(from, to, operator) {
    for (; from <= to; from++)
        if (substr(code, from, 2) == operator)
            return 1
        else if (at(from) ~ /[[(]/)
            from = partner[from]
    return 0
}

function add(from, to, change,    name) {
    while (at(from) ~ /[ \n]/)
        from++
    while (at(to) ~ /[ \n]/)
        to--
    if ((file, owner) in left_out || added[from, to, change]++)
        return
    name = substr(source, from, (change == "skipped" ? partner[to] - 1 : to) - from + 1)
    gsub(/[ \n]+/, " ", name)
    name = owner ": " name " => " change
    if (namesakes[name]++)
        name = name " #" namesakes[name]
    printf "%d\t%s:%d\t%s\n", ++last, file, line, name >>list
    opening[from, to] = opening[from, to] \
        (change == "skipped" ? "MUTABLE_CALL(" last : "MUTABLE(" last ", " change) ", "
    farthest[from] = to > farthest[from] ? to : farthest[from]
    closing[to] = closing[to] ")"
}

# To drop one operand is a finer change than to force the whole test the same way.
function add_test(from, to) {
    if (!has_operator(from, to, "&&"))
        add(from, to, "true")
    if (!has_operator(from, to, "||"))
        add(from, to, "false")
}

function add_head_or_call(open,    before, name) {
    before = substr(code, open - 80, 80)
    if (before ~ /[ \n]if $/) {
        add_test(open + 1, partner[open] - 1)
    } else if (match(before, /\n +[a-z_0-9]+$/) && at(partner[open] + 1) == ";") {
        name = substr(before, RSTART + 1)
        if (substr(before, 1, RSTART - 1) ~ /([;{})]|else)[ \n]*$/ && name !~ / free$|_free$/)
            add(open - length(name), partner[open], "skipped")
    }
}

function find_mutants(    i, end, head) {
    line = 1
    for (i = 1; i <= length(code); i++) {
        line += at(i) == "\n"
        if (substr(code, i, 3) == ")\n{") {
            head = substr(code, 1, partner[i] - 1)
            owner = substr(head, match(head, /[a-z_0-9]+$/))
            end = partner[i + 2]
        } else if (i > end) {
            continue
        } else if (at(i) == "(") {
            add_head_or_call(i)
        } else if (at(i) == "?") {
            add_test(left_edge(i - 1, 1), i - 1)
        } else if (is_logical(i)) {
            add(left_edge(i - 1, 0), i - 1, at(i) == "&" ? "true" : "false")
            add(i + 2, right_edge(i + 2), at(i) == "&" ? "true" : "false")
        }
    }
}

NR == FNR {
    for (field = 3; $1 == "mutate" && field <= NF; field++)
        left_out[$2, substr($field, 2)]
    next
}

{
    source = source $0 "\n"
}

END {
    file = FILENAME
    code = blanked(source)
    pair_brackets()
    find_mutants()
    printf "#include \"tests/mutants/mutant.h\"\n#line 1 \"%s\"\n", file
    for (from = 1; from <= length(source); from++) {
        for (to = farthest[from]; to >= from; to--)
            if ((from, to) in opening)
                printf "%s", opening[from, to]
        printf "%s%s", substr(source, from, 1), closing[from]
    }
}
