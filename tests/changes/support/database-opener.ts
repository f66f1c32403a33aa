import { openDatabase } from '../../../main/platform/storage/database.ts'

const database = openDatabase(process.argv[2], ['CREATE TABLE notes (text)'], 'record')
database.exec("INSERT INTO notes VALUES ('here')")
database.close()
