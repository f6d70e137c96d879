/// Shell completions, made from the commands' pages and option tables.
enum CompletionScript: String, CaseIterable {
    case bash, zsh, fish

    var text: String {
        switch self {
        case .bash: Self.bashScript
        case .zsh: Self.zshScript
        case .fish: Self.fishScript
        }
    }

    private static var names: [String] { WendCommand.commands.map { $0.page.name } }

    private static func operandChoices(of command: any Command.Type) -> String {
        (command is Help.Type ? names + [HelpText.sharedTopic] : command.page.operandChoices).joined(separator: " ")
    }

    private static var bashScript: String {
        let branches = WendCommand.commands.map { command in
            let values = command.entries.compactMap { entry -> String? in
                let words: String? =
                    switch entry.value {
                    case .none, .path: nil
                    case .text: ""
                    case .choice(_, let choices): choices.joined(separator: " ")
                    }
                return words.map { "            --\(entry.name)) words='\($0)'; compopt +o default 2>/dev/null ;;\n" }
            }
            let options = command.entries.map { "--" + $0.name }.joined(separator: " ")
            return """
                    \(command.page.name))
                        case $previous in
                \(values.joined())            *) [[ $current == -* ]] && words='\(options) --help' || words='\(operandChoices(of: command))' ;;
                        esac ;;

                """
        }
        return """
            _wend() {
                local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} words=
                ((COMP_CWORD == 1)) && words='\(names.joined(separator: " ")) --help --version' || case ${COMP_WORDS[1]} in
            \(branches.joined())    esac
                COMPREPLY=($(compgen -W "$words" -- "$current"))
            }
            complete -o default -F _wend wend

            """
    }

    private static var zshScript: String {
        let branches = WendCommand.commands.map { command in
            var specifications = command.entries.flatMap { entry in
                let action =
                    switch entry.value {
                    case .none: ""
                    case .path: ":path:_files"
                    case .text: ":value: "
                    case .choice(_, let choices): ":value:(\(choices.joined(separator: " ")))"
                    }
                let help = entry.help.map { "[]:".contains($0) ? "\\\($0)" : String($0) }.joined()
                return (["--" + entry.name] + (entry.short.map { ["-\($0)"] } ?? [])).map { "*\($0)[\(help)]\(action)" }
            }
            let choices = operandChoices(of: command)
            specifications.append(choices.isEmpty ? "*:file:_files" : "1:value:(\(choices))")
            return
                "\(command.page.name)) _arguments \\\n    \(specifications.map(quoted).joined(separator: " \\\n    ")) ;;\n"
        }
        let summaries = WendCommand.commands.map { quoted("\($0.page.name):\($0.page.summary)") }
        return """
            #compdef wend
            if ((CURRENT == 2)); then
                local -a subcommands=(\(summaries.joined(separator: " ")))
                _describe command subcommands
                return
            fi
            shift words
            ((CURRENT--))
            case $words[1] in
            \(branches.joined())esac

            """
    }

    private static var fishScript: String {
        WendCommand.commands.flatMap { command in
            let page = command.page
            let choices = operandChoices(of: command)
            let within = "complete -c wend -n \(quoted("contains -- \(page.name) (commandline -opc)[2]"))"
            let options = command.entries.map { entry in
                let value =
                    switch entry.value {
                    case .none: ""
                    case .path: " -r"
                    case .text: " -x"
                    case .choice(_, let choices): " -xa \(quoted(choices.joined(separator: " ")))"
                    }
                return
                    "\(within) -l \(entry.name)\(entry.short.map { " -s \($0)" } ?? "")\(value) -d \(quoted(entry.help))\n"
            }
            return ["complete -c wend -n __fish_use_subcommand -fa \(page.name) -d \(quoted(page.summary))\n"]
                + (choices.isEmpty ? [] : ["\(within) -fa \(quoted(choices))\n"]) + options
        }.joined()
    }

    /// The same in all three shells.
    private static func quoted(_ text: String) -> String {
        "'" + text.map { $0 == "'" ? #"'\''"# : String($0) }.joined() + "'"
    }
}
