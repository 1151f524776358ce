"""The scene's use cases. Each game supplies its own part through `SceneRules`."""
