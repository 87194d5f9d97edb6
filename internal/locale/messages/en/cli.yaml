cli.read_as: Read as
cli.next: Ask next
cli.pick: Did you mean
cli.try: Try asking
cli.data_used: Data used
cli.parameters: "with {values}"
cli.cause: Why
cli.remedy: Fix
cli.docs: See
cli.trace: Trace
cli.more_columns: "Too wide for this screen: {columns}. Use --csv or --json to see every column."
