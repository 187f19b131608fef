"""The page that holds a project's panels."""
