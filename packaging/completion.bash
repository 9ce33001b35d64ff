# shellcheck shell=bash
# Completion of the harness command, for the bash-completion package.

# The options of a command; the first form's command is empty.
_pmix_harness_options() {
    local running='-reps -j -x --timeout --grace --rule --seed --out --known-defects --max-growth
        --syslog --no-probe --no-shortcuts --trace -v -q'
    local one_library='--pmix --client-pmix --launcher --strict'

    echo '-h --help --version'
    case $1 in
    '') echo "$running $one_library -n -N --ppn -e -sleep --after-hang --attach --on-abort --monitor
        --local-fence-shortcut -arrays -net-test -model -xversion" ;;
    run) echo "$running $one_library --format --launcher-nodes" ;;
    compare) echo "$running --format --suite --accept" ;;
    matrix) echo "$running --format --suite" ;;
    report) echo --format ;;
    esac
}

_pmix_harness_takes_value() {
    [[ $1 =~ ^--?(n|N|ppn|e|reps|sleep|j|x|timeout|grace|after-hang|rule|seed|pmix|client-pmix)$ ||
        $1 =~ ^--?(out|attach|on-abort|monitor|known-defects|max-growth|format|suite|accept)$ ||
        $1 =~ ^--?(launcher|launcher-nodes)$ ]]
}

# Adds those of the words that start with $cur. Unlike compgen -W, it expands none of them.
_pmix_harness_offer() {
    local word

    for word; do
        [[ $word != "$cur"* ]] || COMPREPLY+=("$word")
    done
}

# The same, for the lines or words of its input.
_pmix_harness_offer_input() {
    local -a offered

    IFS=$' \t\n' read -rd '' -a offered
    _pmix_harness_offer "${offered[@]}"
}

# The bundled suites, or after a slash their cases, as the command itself lists them.
_pmix_harness_cases() {
    local program=${words[0]/#\~\//$HOME/}

    if [[ $cur == */* ]]; then
        _pmix_harness_offer_input < <("$program" list -- "${cur%/*}" 2>/dev/null | cut -d' ' -f1)
    else
        _pmix_harness_offer_input < <("$program" list 2>/dev/null | cut -d/ -f1 | uniq)
    fi
}

_pmix_harness_suites() {
    _pmix_harness_cases
    _filedir '@(yaml|yml)'
}

_pmix_harness_libraries() {
    _pmix_harness_offer system
    _filedir -d
}

# A rule is one quoted word, so only its callback is completed, and the quote stays open.
_pmix_harness_callbacks() {
    local cur=${cur#[\'\"]}

    _pmix_harness_offer abort allocate client_connected client_connected2 client_finalized connect \
        deregister_events direct_modex disconnect dmodex fabric fence fence_nb get_credential group \
        iof_pull job_control listener log log2 lookup monitor notify_event publish push_stdin query \
        register_events resource_block session_control spawn tool_connected tool_connected2 \
        unpublish validate_credential
    # Readline closes the quote after a lone match, so that gets a second one.
    ((${#COMPREPLY[@]} != 1)) || COMPREPLY=("${COMPREPLY[0]} ok" "${COMPREPLY[0]} hang")
}

_pmix_harness_value() {
    local name=${1#-}

    case ${name#-} in
    e)
        _pmix_harness_offer abort alloc connect cred data deaths dmodex events fabric fence group \
            init iof jobctl jobinfo kv leaks log monitor pset publish query server spawn timing tool
        [[ $cur != */* && ${#COMPREPLY[@]} -gt 0 ]] || _filedir
        ;;
    rule) _pmix_harness_callbacks ;;
    format) _pmix_harness_offer text tap junit html markdown ;;
    on-abort) _pmix_harness_offer end notify ;;
    monitor) _pmix_harness_offer library host ;;
    launcher) _pmix_harness_offer srun prterun ;;
    max-growth)
        _pmix_harness_offer memory= descriptors= threads= scratch-files=
        compopt -o nospace 2>/dev/null
        ;;
    x) _pmix_harness_offer_input < <(compgen -e) ;;
    pmix | client-pmix) _pmix_harness_libraries ;;
    out | attach) _filedir -d ;;
    known-defects) _filedir '@(yaml|yml)' ;;
    suite) _pmix_harness_suites ;;
    accept) _pmix_harness_cases ;;
    esac
}

# _pmix_harness_operand COMMAND COUNT: what follows that many operands.
_pmix_harness_operand() {
    case $1 in
    run | list) _pmix_harness_suites ;;
    report) (($2 > 0)) || _filedir -d ;;
    matrix) _pmix_harness_libraries ;;
    compare) if (($2 < 2)); then _pmix_harness_libraries; else _pmix_harness_suites; fi ;;
    *) _filedir ;;
    esac
}

_pmix_harness() {
    # shellcheck disable=SC2034 # _init_completion sets them all
    local cur prev words cword
    local commands=(run list report compare matrix)
    local command='' operands=0 takes_options=1 at=1

    _init_completion -n = || return
    if ((cword > 1)) && [[ " ${commands[*]} " == *" ${words[1]} "* ]]; then
        command=${words[at++]}
    fi
    for (( ; at < cword; at++)); do
        if ((!takes_options)) || [[ ${words[at]} != -?* ]]; then
            operands=$((operands + 1))
            # In the first form, the rest are the program's arguments.
            [[ $command ]] || takes_options=0
        elif [[ ${words[at]} == -- ]]; then
            takes_options=0
        elif _pmix_harness_takes_value "${words[at]}"; then
            at=$((at + 1))
        fi
    done

    if ((at > cword)); then
        _pmix_harness_value "$prev"
    elif ((takes_options)) && [[ $cur == -*=* ]]; then
        prev=${cur%%=*} cur=${cur#*=}
        _pmix_harness_value "$prev"
    elif ((takes_options)) && [[ $cur == -* ]]; then
        _pmix_harness_offer_input < <(_pmix_harness_options "$command")
    elif ((cword == 1)); then
        _pmix_harness_offer "${commands[@]}"
    else
        _pmix_harness_operand "$command" "$operands"
    fi
    return 0
}

complete -F _pmix_harness harness
