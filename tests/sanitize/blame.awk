# awk -v ours=FOLDER -f blame.awk LOG...
# Prints the sanitizers' reports that are not libpmix's own, and then exits with 1.
#
# A frame is `#N MODULE OFFSET`. A stack belongs to its innermost frame that is in libpmix or in a
# program under FOLDER; hwloc, which only libpmix calls, counts as libpmix. A report is libpmix's own
# only if one of its stacks is and none is ours: it is ours if the library so much as touches memory
# that we allocated or freed.

function end_report() {
    # A process that is killed as it writes may not get as far as a stack.
    if (report != "" && (is_ours || (!is_librarys && is_whole))) {
        if (!seen[frames]++ || frames == "")
            printf "==> %s <==\n%s\n", source, report
        blamed++
    }
    report = ""
}

function begin_report() {
    end_report()
    source = FILENAME
    is_ours = is_librarys = is_whole = 0
    seeks_owner = 1
    frames = ""
    report = $0 "\n"
}

FNR == 1 { end_report() }

/ERROR: LeakSanitizer: detected memory leaks/ { end_report(); next }

/runtime error: |CHECK failed|FATAL: |fatal error/ { begin_report(); is_ours = 1; next }

/(ERROR|WARNING): [A-Za-z]+Sanitizer|^(Direct|Indirect) leak of / { begin_report(); next }

report == "" { next }

{ report = report $0 "\n" }

# A fault that many processes meet is printed once.
$1 ~ /^#[0-3]$/ { frames = frames $0 }

/^SUMMARY: / || (/^$/ && report ~ /^[A-Za-z]+ leak of /) { is_whole = 1; end_report(); next }

# Who started a thread or first took a mutex has no part in the fault.
/Thread T[0-9]+ .*created by|Mutex M[0-9]+ .*created at/ { seeks_owner = 0; next }

/(by|from|at).*:$|in frame$/ { seeks_owner = 1 }

seeks_owner && $1 ~ /^#[0-9]+$/ {
    if (index($0, ours "/"))
        is_ours = 1
    else if ($0 ~ /\/lib(pmix|hwloc)\.so|\/pmix\/[^\/]*mca_/)
        is_librarys = 1
    else
        next
    seeks_owner = 0
}

END {
    end_report()
    exit blamed > 0
}
