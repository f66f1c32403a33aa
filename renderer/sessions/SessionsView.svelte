<h1>Sessions</h1>
