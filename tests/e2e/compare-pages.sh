#!/usr/bin/env bash
# The pages of a comparison and of a matrix, as headless Chromium lays them out on a desk's screen
# and a phone's.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/e2e/two-libraries.bash
. "$(dirname "$0")/two-libraries.bash"

# A page allows no script of its own, so this one looks at it from outside, through a frame.
# shellcheck disable=SC2016 # JavaScript
inspector='<!DOCTYPE html><iframe src="page.html" width="1100" height="700" onload="
    const page = this.contentDocument, all = query => [...page.querySelectorAll(query)];
    const colour = element => getComputedStyle(element).backgroundColor;
    const verdict = page.querySelector(`.verdict`), failure = page.querySelector(`details`);
    const story = failure.querySelector(`pre`), wasShown = story.checkVisibility();
    const overflows = width => (this.width = width, page.documentElement.scrollWidth > width);
    failure.querySelector(`summary`).click();
    document.body.textContent = [``,
        `verdict ${colour(verdict)} ${verdict.textContent}`,
        `on top ${verdict.getBoundingClientRect().bottom < 200}`,
        `colours ${new Set(all(`.tiles .square, .grid td`).map(colour)).size}`,
        `opens ${!wasShown && story.checkVisibility()}`,
        `story ${story.textContent.replaceAll(`\n`, ` `)}`,
        `lines ${all(`polyline`).filter(line => line.getBBox().width > 100).length}`,
        `dead links ${all(`a`).filter(a => !page.getElementById(a.hash.slice(1))).length}`,
        `foreign ${all(`script, link, img, [src]`).length}`,
        `overflows ${overflows(1100) || overflows(360)}`, ``].join(`\n`)"></iframe>'

# inspect_page: what the browser makes of the page of $RESULTS, as the latest output.
inspect_page() {
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-sync
        --disable-background-networking --disable-component-update --allow-file-access-from-files
        --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir="$(mktemp -d "$PWD/profile.XXXXXX")")

    ((EUID)) || flags+=(--no-sandbox)
    "$HARNESS" report "$RESULTS" --format html >page.html
    echo "$inspector" >inspector.html
    HOME=$PWD timeout "$DEADLINE_SECONDS" chromium "${flags[@]}" \
        --dump-dom "file://$PWD/inspector.html" >"$OUTPUT" 2>chromium.log
    expect_output '^on top true$' '^opens true$' '^dead links 0$' '^foreign 0$' '^overflows false$' \
        '^story .*&lt;img src=x&gt;.* rerun .* --pmix new '
}

make_suite() {
    make_libraries
    cat >mine.yaml <<'END'
- {name: cycles, program: ./behave, reps: 12}
- {name: worse, program: ./behave, args: ['new/new:say=<img src=x>', 'new/new:exit=1']}
END
}

scenario 'the page of a comparison'
if needs_program chromium; then
    make_suite
    run_campaign compare old new mine.yaml
    inspect_page
    expect_output '^verdict rgb\(207, 34, 46\) NOT SAFE: 1 regression' '^colours 2$' '^lines 4$'
fi

scenario 'the page of a matrix'
if needs_program chromium; then
    make_suite
    run_campaign matrix old new --suite mine.yaml
    inspect_page
    expect_output '^verdict rgb\(207, 34, 46\) FAIL' '^colours 2$' '^lines 4$'
fi

done_testing
