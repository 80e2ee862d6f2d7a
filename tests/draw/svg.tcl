# Makes pictures, and reads them back as shapes.

proc svg {arguments {from {}}} {
    uplevel 1 [list db onecolumn "SELECT hex_svg($arguments) $from"]
}

# A row of cells with these SQL values.
proc row_svg {values {options NULL}} {
    set q -1
    svg "hex_svg_cells(column1, 0, column2), $options" \
        "FROM (VALUES [join [lmap value $values {string cat ([incr q], $value)}] ,])"
}

proc matches {pattern text} {
    lmap {all match} [regexp -all -inline $pattern $text] {set match}
}

# {x y colour} of each hexagon's first corner, from left to right.
proc hexagons {svg} {
    set found {}
    foreach {all colour path} [regexp -all -inline {<path fill="(#\w+)"[^>]* d="([^"]*)"} $svg] {
        foreach {all x y} [regexp -all -inline {M(\d+) (\d+)} $path] {
            lappend found [list $x $y $colour]
        }
    }
    sort_cells $found
}

proc colours {svg} {
    lmap hexagon [hexagons $svg] {lindex $hexagon 2}
}

proc legend {svg} {
    lmap text [matches {<text x="22" [^>]*>([^\n]*)</text>} $svg] {regsub {<title>.*>} $text {}}
}

proc page_size {svg} {
    lrange [regexp -inline {width="(\d+)" height="(\d+)"} $svg] 1 end
}

proc tags_balance {svg} {
    set open {}
    foreach {all closing name empty} [regexp -all -inline \
            {<(/?)(\w+)(?: [\w-]+="[^"<&]*")*(/?)>} $svg] {
        if {$closing ne ""} {
            if {[lindex $open end] ne $name} {return 0}
            set open [lrange $open 0 end-1]
        } elseif {$empty eq ""} {
            lappend open $name
        }
        incr tags
    }
    expr {$open eq "" && $tags == [regexp -all < $svg] && $tags == [regexp -all > $svg] &&
          ![regexp {&(?!lt;|gt;|amp;|quot;)|[\x00-\x09\x0b-\x1f\ufffe\uffff]} $svg]}
}

db eval {
    CREATE TABLE counted AS
    WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 1199) SELECT i FROM n;
}
