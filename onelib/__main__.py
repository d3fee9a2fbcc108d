from onelib.cli import main

raise SystemExit(main())
