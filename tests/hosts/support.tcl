# For the tests here, which run compilers, make and other hosts as a user would.

set version [db onecolumn {SELECT hex_version()}]

# A make started here is a user's first, not a child of the one that runs the tests.
foreach name {MAKEFLAGS MFLAGS MAKELEVEL MAKEOVERRIDES BUILD CC CFLAGS PREFIX DESTDIR} {
    unset -nocomplain env($name)
}

# Runs a command in a folder. Gives its exit status and all that it printed.
proc attempt {folder args} {
    set output $::build/scratch/[pid].txt
    file mkdir [file dirname $output]
    cd $folder
    try {
        exec {*}$args < /dev/null >& $output
        list 0 [string trimright [read_file $output]]
    } trap CHILDSTATUS {message options} {
        list [lindex [dict get $options -errorcode] 2] [string trimright [read_file $output]]
    } finally {
        cd $::root
        file delete $output
    }
}

# What a command prints. It is an error if the command fails.
proc run {folder args} {
    lassign [attempt $folder {*}$args] status output
    if {$status != 0} {error "[join $args] exited with $status:\n$output"}
    return $output
}

# Runs the body with a variable set to an empty folder outside the checkout.
proc with_folder {variable body} {
    set folder [exec mktemp -d]
    uplevel 1 [list set $variable $folder]
    try {uplevel 1 $body} finally {file delete -force $folder}
}

# The first group of the pattern, for each line that matches it. Sorted.
proc matches {pattern text} {
    lsort [lmap {all group} [regexp -all -inline -line $pattern $text] {set group}]
}

# The SQLite version of a shell, with whichever library it finds by itself.
proc shell_version {program} {
    lindex [split [run $::root env -u LD_LIBRARY_PATH $program -version]] 0
}

# Makes the folder a virtual environment that sees conda-forge's packages, and installs hexboard in it.
proc python_environment {folder source} {
    run $folder $::env(CONDA)/python/bin/python -m venv --system-site-packages --without-pip .
    run $folder bin/python -m pip install -q --no-index --no-build-isolation --no-cache-dir $source
}

# From here on, node and npm are conda-forge's, and npm asks no registry.
proc use_node {} {
    set ::env(PATH) $::env(CONDA)/node/bin:$::env(PATH)
    set ::env(npm_config_offline) true
    set ::env(npm_config_update_notifier) false
}

# Puts the better-sqlite3 that make compiled where a script in the folder will find it.
proc link_better_sqlite3 {folder} {
    file mkdir $folder/node_modules
    file link -symbolic $folder/node_modules/better-sqlite3 $::env(NPM_TOOLS)/node_modules/better-sqlite3
}

# The "## " sections of a page in docs/, as title, text, title, text...
proc page_sections {name} {
    set sections [split [string map [list "\n## " \0] [read_file $::root/docs/$name]] \0]
    concat {*}[lmap section [lrange $sections 1 end] {list [lindex [split $section \n] 0] $section}]
}

# Writes each block that follows "Save this as `NAME`:" into the folder, and gives the other blocks
# as language, text, language, text...
proc unpack_recipe {folder recipe} {
    set blocks {}
    foreach {all prose language block} [regexp -all -inline {(.*?)\n```(\w+?)\n(.*?)\n```} $recipe] {
        if {[regexp {Save this as\s`([^`]+)`:\s*$} $prose -> name]} {
            write_file $folder/$name $block\n
        } else {
            lappend blocks $language $block
        }
    }
    return $blocks
}
