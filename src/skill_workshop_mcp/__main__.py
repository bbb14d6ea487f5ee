from skill_workshop_mcp.cli.main import main

main()
