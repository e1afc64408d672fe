"""What a reader sees on a page: words, phrases, lines, blocks, ruled cells and furniture."""
