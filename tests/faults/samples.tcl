# Loads both extensions and the sample calls of tests/faults/samples.sql into `db`.

load_extension db hexboard_import
db function readfile -returntype blob {apply {path {read_bytes $::root/$path}}}
foreach path [list $root/tests/faults/samples.sql {*}[lsort [glob $root/tests/faults/samples/*.sql]] \
    $root/tests/faults/sample_calls.sql] {
    db eval [read_file $path]
}

# The SQL of each argument of the row of sample_calls with this rowid.
proc sample_arguments {id} {
    db eval {SELECT argument FROM sample_arguments WHERE id = $id ORDER BY position}
}
