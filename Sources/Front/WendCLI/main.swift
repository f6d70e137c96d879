import WendCommands

// The executable. The command itself is in `WendCommands`, where tests can run it in process.
WendCommand.main()
