<main><h1>Codex Prompt Layers</h1></main>
