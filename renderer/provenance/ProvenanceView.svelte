<h1>Provenance</h1>
