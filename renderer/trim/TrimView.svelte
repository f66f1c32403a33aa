<h1>Trim</h1>
