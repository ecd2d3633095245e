"""From content to pages. `plan` lists the jobs, a section's module makes each body, and `render` makes bytes."""
