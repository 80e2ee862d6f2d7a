# What record.tcl notes about a release and releases.test asks again of today's build. Each works
# on the connection `db`.

# Opens a release's database. Its queries find their input files in the table release_files.
proc open_release {path} {
    open_db db $path
    load_extension db hexboard_import
    db function readfile -returntype blob release_file
}

proc release_file {path} {
    db onecolumn {SELECT bytes FROM release_files WHERE path = $path}
}

# A query's rows as text that shows each value's type. REALs keep 13 digits, since the last ones
# depend on the platform's sin and cos. `change` runs first, and is then undone.
proc full_answer {change query} {
    db eval {SAVEPOINT answer}
    try {
        db eval $change
        db eval "SELECT * FROM ($query) LIMIT 0" shape {}
        set names [lmap name $shape(*) {string cat c[incr column]}]
        set pairs [lmap name $names {string cat "typeof($name), iif(typeof($name) = 'real', $name, quote($name))"}]
        join [lmap {type value} [db eval "WITH answer([join $names ,]) AS ($query)
                                          SELECT [join $pairs ,] FROM answer"] {
            if {$type eq "real"} {format %.12e $value} else {set value}
        }] " "
    } finally {
        db eval {ROLLBACK TO answer; RELEASE answer}
    }
}

# The same, with the end of a long one replaced by a checksum.
proc answer {change query} {
    set text [full_answer $change $query]
    if {[string length $text] <= 100} {return $text}
    return "[string range $text 0 79]... crc32 [zlib crc32 [encoding convertto utf-8 $text]]"
}

# Rows of {name arguments result}.
proc listed_functions {} {
    db eval {SELECT name, arguments, result FROM hex_functions
             UNION SELECT name, arguments, result FROM hexboard_import_functions}
}

# What SQLite itself knows of each function: every way to call it in an expression, and whether
# indexes (deterministic, 0x800) and untrusted schemas (innocuous, 0x200000) may use it.
proc registered_calls {} {
    db eval {
        SELECT name || '/' || narg || iif(type = 's', '', ' aggregate') || promise.column2
        FROM pragma_function_list,
             (VALUES (0, ''), (0x800, ' deterministic'), (0x200000, ' innocuous')) promise
        WHERE flags & promise.column1 = promise.column1
          AND name IN (SELECT name FROM hex_functions UNION SELECT name FROM hexboard_import_functions)
        ORDER BY 1}
}

# Each column as its name and declared type. `hidden` is 1 for a function's arguments, else 0.
proc table_columns {connection table hidden} {
    $connection eval {SELECT trim(name || ' ' || type) FROM pragma_table_xinfo($table)
                      WHERE (hidden = 1) = CAST($hidden AS INT)}
}

proc read_schemas {connection folder} {
    foreach path [lsort [glob $folder/sql/*.sql]] {$connection eval [read_file $path]}
}
