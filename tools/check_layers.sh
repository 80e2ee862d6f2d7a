#!/bin/sh
# Fails if a file includes a header from a folder that comes after its own. Run from the root.
set -eu

# "bind" and "." are the files that lie directly in ext/bind and in ext.
order='core/base core/grid core/packed core/shapes
       core/search/rules core/search/index core/search/general core/search/flood core/search/costs
       core/search core/sight core/regions core/placing core/terrain geometry draw minefield
       bind/call bind/json bind/tables bind/arguments bind/vtab bind
       board geometry/json draw/json hextable functions
       import/file import/wesnoth import/hexjson import/tiled import/raster import .'

find ext -name '*.[ch]' -exec grep -H -n '^#include "' {} + | ORDER=$order awk -F '[:"]' '
    function folder_of(path) { return sub(/\/[^\/]*$/, "", path) ? path : "." }
    function fail(why) { print $1 ":" $2 ": " why; failed = 1 }
    BEGIN { for (i = split(ENVIRON["ORDER"], folders, " "); i > 0; i--) rank[folders[i]] = i }
    {
        own = folder_of(substr($1, length("ext/") + 1))
        used = folder_of($4)
        if (!(own in rank)) fail(own " has no place in tools/check_layers.sh")
        else if (!(used in rank) || rank[used] > rank[own]) fail(own " may not use " $4)
    }
    END { exit failed }'
