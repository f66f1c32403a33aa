<h1>Setups</h1>
