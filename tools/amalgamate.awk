# Usage, from the project's root: awk -v name=N -v version=V -f tools/amalgamate.awk FILE.c...
# Joins the files into one, with each of the project's headers pasted where it is first included.
# Everything but the entry point becomes static, because the program that takes the file in may
# have hb_ names of its own (HarfBuzz does). This relies on the layout that clang-format gives:
# a declaration at file scope starts in the first column.

BEGIN {
    print_preamble()
    for (i = 1; i < ARGC; i++) paste(ARGV[i])
    exit
}

function print_preamble(    line) {
    print "/* " name " " version " as one file. `make dist` generates it from ext/; do not edit it."
    print " * Compile it with -DSQLITE_CORE to link it into a program, or without for a loadable."
    print " *"
    while ((getline line < "LICENSE") > 0) print (line == "" ? " *" : " * " line)
    print " */"
    print "#define HEXBOARD_VERSION \"" version "\""
    print "#ifdef __FAST_MATH__"
    print "#error \"hexboard needs exact arithmetic: compile it without -ffast-math\""
    print "#endif"
    print "#if defined(__clang__)"
    print "#pragma STDC FP_CONTRACT OFF"
    print "#elif defined(__GNUC__) && !defined(__STRICT_ANSI__)"
    print "#pragma GCC optimize(\"fp-contract=off\")"
    print "#endif"
    print "#ifdef __GNUC__ /* each loadable uses only some of the core */"
    print "#pragma GCC diagnostic ignored \"-Wunused-function\""
    print "#pragma GCC diagnostic ignored \"-Wunused-const-variable\""
    print "#endif"
}

function paste(path,    line, previous, status) {
    if (path in pasted) return
    pasted[path] = 1
    print "\n/******** " path " ********/"
    while ((status = (getline line < path)) > 0) {
        if (line ~ /^#include "/) paste(included_path(path, line))
        else print (is_return_type(previous) ? line : made_private(line))
        previous = line
    }
    if (status < 0) {
        print "amalgamate: cannot read " path > "/dev/stderr"
        exit 1
    }
    close(path)
}

# "core/grid/cell.h" is under ext/, and a bare "cell.h" is beside the file that includes it.
function included_path(includer, line,    parts) {
    split(line, parts, "\"")
    if (parts[2] ~ /\//) return "ext/" parts[2]
    sub(/[^\/]*$/, "", includer)
    return includer parts[2]
}

# The first line of a declaration that was too long to hold the name as well.
function is_return_type(line) {
    return line ~ /^[A-Za-z][A-Za-z0-9_ *]*$/ && line ~ /[a-z]/
}

function made_private(line) {
    if (line ~ /^SQLITE_EXTENSION_INIT1/) return ""
    if (line ~ /^SQLITE_EXTENSION_INIT3/)
        return "#ifndef SQLITE_CORE\nstatic const sqlite3_api_routines *sqlite3_api;\n#endif"
    if (!has_external_linkage(line)) return line
    sub(/^extern /, "", line)
    return "static " line
}

function has_external_linkage(line) {
    if (line !~ /^[A-Za-z]/) return 0
    if (line ~ /^[A-Z][A-Z0-9_]+([ (]|$)/) return 0              # a macro, such as HB_EXPORT
    if (line ~ /^[a-z_]+:/) return 0                             # a label
    if (line ~ /^(struct|union|enum) [A-Za-z0-9_]* ?[{;]/) return 0
    return line !~ /^(static|typedef|static_assert)[ (]/
}
