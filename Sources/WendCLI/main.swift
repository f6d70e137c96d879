import WendCommands

WendCommand.main()
