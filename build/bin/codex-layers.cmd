@echo off
rem The packaged app's command: its own Electron, as Node. Put this folder on PATH.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Codex Prompt Layers.exe" "%~dp0..\app.asar\out\main\cli.js" %*
exit /b %errorlevel%
