"""Who may see what: rules, the viewers who meet them, and the policy that gives each document one."""
