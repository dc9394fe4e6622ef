# Usage: awk -f layers.awk LAYERS SOURCE...
# Rejects each #include that breaks the layers. It finds a header as the compiler would.

function exists(path,    line, status) {
    status = getline line <path
    close(path)
    return status >= 0
}

function normalised(path) {
    while (sub(/\/\.\//, "/", path) || sub(/[^\/.][^\/]*\/\.\.\//, "", path))
        ;
    return path
}

function resolved(name, file,    roots, count, i, path) {
    sub(/\/[^\/]*$/, "", file)
    count = split(file " runtime/include runtime grader/include grader", roots)
    for (i = 1; i <= count; i++)
        if (exists(path = normalised(roots[i] "/" name)))
            return path
    return ""
}

function holds(layer, path) {
    return index(path, folder[layer] "/") == 1
}

# The outermost layer that holds one path and not the other, or 0.
function layer_of(path, other,    layer) {
    for (layer = 1; layer <= layers; layer++)
        if (holds(layer, path) && !holds(layer, other))
            return layer
    return 0
}

function reject(reason) {
    printf "%s:%d: %s\n", FILENAME, FNR, reason
    failed = 1
}

function check(header,    from, to) {
    from = layer_of(FILENAME, header)
    to = layer_of(header, FILENAME)
    if (!to && !is_placed(header))
        reject(header " is in no layer")
    else if (!to)
        return
    else if (from && to > from)
        reject(folder[from] " includes " header ", which is in a later layer")
    else if (from in uses && !index(uses[from], " " folder[to] " "))
        reject(folder[from] " includes " header ", but may use only" uses[from])
    else if (public[to] != "-" && header != folder[to] "/" public[to])
        reject(header " is private to " folder[to])
}

function is_placed(path) {
    return layer_of(path, "")
}

NR == FNR {
    if (NF && $1 !~ /^#/) {
        folder[++layers] = $1
        public[layers] = $2
        for (field = 3; field <= NF; field++)
            uses[layers] = (field == 3 ? " " : uses[layers]) $field " "
    }
    next
}

FNR == 1 && !is_placed(FILENAME) {
    reject("this file is in no layer")
}

/^[ \t]*#[ \t]*include[ \t]*["<]/ {
    split($0, parts, /["<>]/)
    header = resolved(parts[2], FILENAME)
    if (header && header != FILENAME)
        check(header)
}

END {
    exit failed
}
