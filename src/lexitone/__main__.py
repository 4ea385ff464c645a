from lexitone.cli.main import main

raise SystemExit(main())
