# Records a release, so that every later build is held to it:
#
#     tclsh tests/releases/record.tcl NAME FOLDER
#
# FOLDER is a checkout of the release, built with `make`. This writes tests/releases/NAME.db, using
# only that build, its sql/ schemas, its sample calls and its queries.sql. Commit the file, and never
# record it again. What a new release can store belongs in queries.sql first.

if {$argc != 2} {
    puts stderr "usage: tclsh record.tcl NAME FOLDER"
    exit 2
}
set here [file dirname [file normalize [info script]]]
set target $here/[lindex $argv 0].db
set folder [file normalize [lindex $argv 1]]
if {[file exists $target]} {
    puts stderr "$target is recorded already"
    exit 1
}
set env(HEXBOARD_BUILD) $folder/build
source $here/../harness.tcl
source $here/survey.tcl

open_release :memory:
db eval {
    PRAGMA page_size = 1024;
    CREATE TABLE release_files(path TEXT PRIMARY KEY, bytes BLOB);
    CREATE TABLE release_functions(name TEXT, arguments TEXT, result TEXT);
    CREATE TABLE release_columns(name TEXT, is_function INT, columns TEXT, arguments TEXT);
    CREATE TABLE release_lists(calls TEXT);
    CREATE TABLE release_queries(change TEXT DEFAULT '', query TEXT, is_exact INT DEFAULT 1, answer TEXT);
}

proc record_columns {name is_function} {
    set columns [table_columns db $name 0]
    set arguments [table_columns db $name 1]
    if {$columns eq {}} return
    db eval {INSERT INTO release_columns VALUES ($name, $is_function, $columns, $arguments)}
}

read_schemas db $folder
foreach name [db eval {SELECT name FROM sqlite_schema WHERE name NOT GLOB 'release_*'}] {
    record_columns $name 0
}
foreach {name arguments result} [listed_functions] {
    db eval {INSERT INTO release_functions VALUES ($name, $arguments, $result)}
}
foreach name [db eval {SELECT DISTINCT name FROM release_functions}] {record_columns $name 1}
set calls [registered_calls]
db eval {INSERT INTO release_lists VALUES ($calls)}

# The fault tests have a call of every function, with every argument, in every form.
foreach path [concat {*}[lmap pattern {samples.sql samples/*.sql sample_calls.sql} {
    lsort [glob -nocomplain $folder/tests/faults/$pattern]
}]] {
    db eval [read_file $path]
}
db eval {
    INSERT INTO release_queries(query, is_exact)
    SELECT head || given || tail,
           name <> 'hex_version' AND name NOT GLOB '*_functions' AND name NOT GLOB 'hex_svg_*'
    FROM sample_calls WHERE name <> 'hex_svg'; -- its sample reads stored layers, which may change
    DROP TABLE samples; DROP TABLE matched_samples; DROP TABLE sample_calls;
    DROP TABLE sample_arguments;
}
foreach {all path} [regexp -all -inline {readfile\('([^']*)'\)} [db eval {SELECT query FROM release_queries}]] {
    set channel [open $folder/$path rb]
    set bytes [read $channel]
    close $channel
    db eval {INSERT OR IGNORE INTO release_files VALUES ($path, @bytes)}
}

db eval [read_file $folder/tests/releases/queries.sql]
foreach {id change query} [db eval {SELECT rowid, change, query FROM release_queries}] {
    set answer [answer $change $query]
    db eval {UPDATE release_queries SET answer = $answer WHERE rowid = $id}
}
db eval {VACUUM INTO $target}
