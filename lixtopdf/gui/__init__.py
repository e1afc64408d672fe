"""The desktop application. Importing this package does not load Qt: workers import it too."""
