# Completion for mudkiln, in bash. Subcommands and options come from the program's own help.
# shellcheck shell=bash

_mudkiln() {
	local program=$1 word=$2 words
	if ((COMP_CWORD == 1)); then
		words="--help --version $("$program" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p')"
	elif [[ $word == -* ]]; then
		words="--help $("$program" "${COMP_WORDS[1]}" --help 2>&1 | grep -o -e '--[a-z-]\+' | sort -u)"
	elif [[ $3 == --role ]]; then
		words="player builder admin owner"
	elif [[ $3 == account ]]; then
		words="add passwd"
	fi
	mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _mudkiln mudkiln
