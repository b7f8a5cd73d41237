@echo off
rem Runs Tenon from a release.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
"%java%" -XX:+UseSerialGC -Xmn16m -XX:PretenureSizeThreshold=64k -XX:MaxRAMPercentage=70 ^
    -XX:+IgnoreUnrecognizedVMOptions --sun-misc-unsafe-memory-access=allow %TENON_JAVA_OPTS% -jar "%~dp0app\tenon.jar" %*
exit /b %ERRORLEVEL%
