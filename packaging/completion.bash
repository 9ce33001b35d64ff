# shellcheck shell=bash
# Completion of the harness command, for the bash-completion package.

# An option's row has the commands that take it, and the kind of its value.
# begin generated: completion
_pmix_harness_command_names='
run list report compare matrix sweep explore defects
'
_pmix_harness_format_names='
text summary tap junit html markdown
'
_pmix_harness_callback_names='
abort allocate client_connected client_connected2 client_finalized connect deregister_events
direct_modex disconnect dmodex fabric fence fence_nb get_credential group iof_pull job_control
listener log log2 lookup monitor notify_event publish push_stdin query register_events
resource_block session_control spawn tool_connected tool_connected2 unpublish validate_credential
'
_pmix_harness_option_rows='
-n job,sweep any
-N job,sweep any
--ppn job,sweep any
--job-ranks job,sweep any
--job-nodes job,sweep any
-e job,sweep programs
--may-die job,sweep any
--simptest job none
-x job,run,compare,matrix,sweep,explore variables
-reps job,run,compare,matrix any
-j job,run,compare,matrix,sweep,explore any
--time explore any
--programs explore any
--features explore any
-sleep job any
--timeout job,run,compare,matrix,sweep,explore any
--after-hang job any
--after-fault job,sweep any
--grace job,run,compare,matrix,sweep any
--no-probe job,run,compare,matrix none
--pmix job,run,sweep,explore libraries
--client-pmix job,run,compare,sweep,explore libraries
--baseline explore libraries
--imitate job,run,compare,matrix,sweep,explore hosts
--launcher job,run,explore launchers
--launcher-nodes run,explore any
--rule job,run,compare,matrix rules
--seed job,run,compare,matrix,sweep,explore any
--on-abort job,sweep end|notify
--monitor job,sweep library|host
--attach job folders
--local-fence-shortcut job,sweep none
--syslog job,run,compare,matrix,sweep none
--no-shortcuts job,run,compare,matrix,sweep,explore none
-arrays job,sweep none
-net-test job,sweep none
-model job,sweep none
-xversion job none
--out job,run,compare,matrix,sweep,explore folders
--format run,report,compare,matrix,sweep,explore formats
--known-defects job,run,compare,matrix,explore,defects yaml
--requirements job,run,list,compare,matrix any
--no-known-defects job,run,compare,matrix,explore none
--fail-fast job,run none
--bisect job,run none
--strict job,run none
--memcheck job,run,compare,matrix,explore none
--max-growth job,run,compare,matrix limits
--suite compare,matrix suites
--accept compare cases
--accept-file compare yaml
--for compare sites
--trace job,run,compare,matrix none
-v job,run,list,compare,matrix,defects none
-q job,run,compare,matrix,explore none
-h job,run,list,report,compare,matrix,sweep,explore,defects none
--help job,run,list,report,compare,matrix,sweep,explore,defects none
--version job,run,list,report,compare,matrix,sweep,explore,defects none
'
# end generated

# The options of a command; the first form's command is `job`.
_pmix_harness_options() {
    local spelling takers _

    while IFS=' ' read -r spelling takers _; do
        [[ ,$takers, != *,$1,* ]] || printf '%s\n' "$spelling"
    done <<<"$_pmix_harness_option_rows"
}

# The kind of an option's value. It fails for a flag, or an unknown option.
_pmix_harness_value_kind() {
    local name=${1#-} spelling kind _

    while IFS=' ' read -r spelling _ kind; do
        spelling=${spelling#-}
        [[ ${spelling#-} != "${name#-}" || ${kind:-none} == none ]] || { echo "$kind" && return; }
    done <<<"$_pmix_harness_option_rows"
    return 1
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

    _pmix_harness_offer_input <<<"$_pmix_harness_callback_names"
    # Readline closes the quote after a lone match, so that gets a second one.
    ((${#COMPREPLY[@]} != 1)) || COMPREPLY=("${COMPREPLY[0]} ok" "${COMPREPLY[0]} hang")
}

_pmix_harness_value() {
    local kind

    kind=$(_pmix_harness_value_kind "$1")
    case $kind in
    *'|'*) _pmix_harness_offer "${kind%|*}" "${kind#*|}" ;;
    programs)
        _pmix_harness_offer abort alloc answers arguments attributes combined connect cred data \
            deaths dmodex events explorer fabric fence group hosting init iof jobctl jobinfo kv launch \
            launcher leaks life log monitor pset publish query server shapes spawn states support \
            timing tool
        [[ $cur != */* && ${#COMPREPLY[@]} -gt 0 ]] || _filedir
        ;;
    rules) _pmix_harness_callbacks ;;
    formats) _pmix_harness_offer_input <<<"$_pmix_harness_format_names" ;;
    hosts) _pmix_harness_offer auto flux minimal prrte slurm && _filedir '@(yaml|yml)' ;;
    sites) _pmix_harness_offer mpi && _filedir '@(yaml|yml)' ;;
    launchers) _pmix_harness_offer srun prterun flux ;;
    limits)
        _pmix_harness_offer memory= descriptors= threads= scratch-files=
        compopt -o nospace 2>/dev/null
        ;;
    variables) _pmix_harness_offer_input < <(compgen -e) ;;
    libraries) _pmix_harness_libraries ;;
    folders) _filedir -d ;;
    yaml) _filedir '@(yaml|yml)' ;;
    suites) _pmix_harness_suites ;;
    cases) _pmix_harness_cases ;;
    esac
}

# _pmix_harness_operand COMMAND COUNT: what follows that many operands.
_pmix_harness_operand() {
    case $1 in
    run | list) _pmix_harness_suites ;;
    report) (($2 > 0)) || _filedir -d ;;
    matrix | defects) _pmix_harness_libraries ;;
    compare) if (($2 < 2)); then _pmix_harness_libraries; else _pmix_harness_suites; fi ;;
    *) _filedir ;;
    esac
}

_pmix_harness() {
    # shellcheck disable=SC2034 # _init_completion sets them all
    local cur prev words cword
    local -a commands
    local command='' operands=0 takes_options=1 at=1

    _init_completion -n = || return
    IFS=$' \n' read -rd '' -a commands <<<"$_pmix_harness_command_names"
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
        elif _pmix_harness_value_kind "${words[at]}" >/dev/null; then
            at=$((at + 1))
        fi
    done

    if ((at > cword)); then
        _pmix_harness_value "$prev"
    elif ((takes_options)) && [[ $cur == -*=* ]]; then
        prev=${cur%%=*} cur=${cur#*=}
        _pmix_harness_value "$prev"
    elif ((takes_options)) && [[ $cur == -* ]]; then
        _pmix_harness_offer_input < <(_pmix_harness_options "${command:-job}")
    elif ((cword == 1)); then
        _pmix_harness_offer "${commands[@]}"
    else
        _pmix_harness_operand "$command" "$operands"
    fi
    return 0
}

complete -F _pmix_harness harness
