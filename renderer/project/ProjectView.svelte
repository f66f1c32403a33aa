<h1>Project</h1>
