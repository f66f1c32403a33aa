<h1>Hooks</h1>
