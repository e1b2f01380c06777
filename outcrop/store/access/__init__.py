"""The recorded facts of access: accounts, folder rules, marks and their log."""
