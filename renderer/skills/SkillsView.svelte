<h1>Skills</h1>
