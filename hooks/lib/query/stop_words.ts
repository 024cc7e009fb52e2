import { COMMON_WORDS, isEnglishWord } from "./common_words.ts";
import { createWordList } from "./keywords.ts";

/**
 * Words that name no topic. Function words hold a sentence together; steering words thank, agree, complain or tell an
 * agent to continue. Write them in lower case, with no accents on Latin or Greek letters and no apostrophes. One that
 * ends in "*" is a stem. English counts in every language, since programmers mix it in.
 */
export const STOP_WORDS = {
  english: {
    functionWords: `a an the this that thats these those it its itself i im ive id ill me my mine we weve us our you
      youre youve youll your u ur he she his her they theyre them their is isnt are arent was wasnt were be been being
      am do does doesnt did didnt dont have has had havent hasnt will wont would wouldnt can cant cannot could couldnt
      should shouldnt shall may might must to of for from in into on onto at by with without as about after before
      between over under through up down out off and or but so if then than because since while until though although
      not no nor what whats when where wheres which why how hows there theres here heres all any some each every both
      either neither other another such also too very only just still again yet already ever never always now more
      most less`,
    steeringWords: `thank thx thanx ty tysm cheers appreciate grateful kudos please pls plz sorry oops whoops hi hello
      hey bye ok okay okey k kk yes yeah yea yep yup ya y aye nope nah n sure fine great nice cool perfect awesome
      amazing excellent brilliant wonderful fantastic lovely beautiful neat sweet super solid alright correct exactly
      indeed absolutely definitely totally really actually basically honestly seriously literally obviously maybe
      perhaps probably agree approve confirm accept ack noted understand understood got gotcha roger lgtm sgtm wow oh
      ah aha hm hmm huh um uh ugh argh meh lol haha phew yay damn dammit shit fuck wtf omg tho stil bruh bro dude man
      mate buddy claude codex star legend lifesaver nailed spot job else ones latter rest remaining option step plan
      point bit quite pretty close go goes going gone went proceed continue carry keep kept resume start begin stop
      wait hold hang pause cancel abort finish done complete skip leave left move try tried retry redo undo revert
      rollback back repeat rerun restart run ran execute doing make made let lets get give gave take took put use add
      remove delete drop change update edit apply implement write wrote read look see saw seen show tell told say said
      ask asked mean meant think thought guess know knew want need like love hate hope feel seem sound help check
      double recheck verify review test fix solve resolve debug handle sort find found explain elaborate clarify
      describe suggest recommend propose push pull commit merge rebase amend stash ship send save open clean tidy
      simplify improve refactor build rebuild compile lint format work fail failure broke broken break crash pass red
      green wrong error bug issue problem typo warning output result answer detail code file line diff pr happen happy
      glad mind nevermind nvm worry worries care carefully properly correctly anyway anyways however sec quickly slow
      slowly harder deeper closer stuck luck dice missing miss forget forgot ignore even above yourself gonna wanna
      gotta come came turn trust call pick choose decide prefer clear helpful news progress status thoughts thorough
      finally somehow ultrathink b c d phase task item round version log cause root behavior behaviour logic case
      place main master branch trick git repo ci implementation investigate analyze analyse inspect research create
      generate provide include attach return appear persist remain happening occur notice expect suppose supposed
      follow refer mention discuss share paste copy print list define wrap throw bring set reset restore replace
      reload refresh install adjust tweak modify rework rewrite redone satisfy success successful succeed
      unfortunately needed fully unchanged nonsense stupid dumb idiot dumbass crap freak hell god jesus kidding
      terrible awful horrible useless mess messy ugly yess ys contnue contine continute thnks thnx thanls plese etc
      till using used currently recently previously successfully specifically manually locally directly entirely
      thoroughly exist existing ensure consider tackle address evaluate diagnose identify respond raise allow related
      outstanding available command context conflict comment end accordingly easily immediately applied perform
      compare specify sent forward stay own teh waht introduce rid talk wonder incorrect assume reflect stick present
      submit commence honest regenerate validate spin pending subtask todo upstream repository prompt directory folder
      codebase unit empty force lost fun addition initialize activate reapply diagnosis trigger glance detailed
      finalize execution correction leftover number name couple re due based recommendation summary overview takeaway
      happened hung onward roll rock undid redid written given taken gotten brought switch exit quit focus prep
      prepare remote origin idk imo btw asap simply myself recap meaningful ahed separate kindly clearly symptom
      thatll dokie mm sigh fluke confident convinced hunch boring vibes breathe day forgotten quicker catch touch trim
      cut wordy terse concise concisely briefly clever silly sane sensible smooth smoothly unsure behave thrilled deal
      him hers ping shout bite nitpick overkill afford circle spiral polite politely rude scare casual friendly tone
      sentence paragraph words bullet beforehand whichever reproduce prove guessing walk nicer neater cleaner clearer
      tidier kinda sorta lemme gimme dunno yall cuz coz bcz welp whoa woah geez jeez gosh heck darn ouch yikes aw aww
      oof hooray bravo congrats goodness gracious thumbs cheer heads bunch loads ton dive dig poke peek sketch outline
      finishing wrapping apology apologies apologize misread misunderstood misunderstand confuse confusing confusion
      puzzled curious surprised surprise impressive impressed pleased pleasure enjoy excited annoy annoying
      frustrating frustrated tired exhausted bed lunch dinner coffee breakfast afk brb ttyl meanwhile whilst hence
      therefore thus besides nonetheless nevertheless apparently hopefully luckily thankfully frankly truly surely
      barely hardly mostly largely slightly somewhat fairly roughly completely perfectly nicely cleanly safely gently
      eventually initially originally essentially particularly generally usually normally typically possibly
      potentially presumably supposedly believe suspect doubt reckon wish intend bother insist promise admit argue
      disagree hesitate judgment judgement opinion advise hint reply remark findings insight conclusion conclude
      observation theory hypothesis rephrase restate reconsider rethink revisit reexamine reread reinstall relaunch
      reopen recreate rebuilt reattempt attempt accomplish achieve manage hurry rush pace ease relax chill lean bet
      hear heard listen speak spoke teach learn remember remind realise realize recognise recognize slip skim scrap
      ditch toss abandon discard unwind backtrack fiddle muck screw botch overdo overdone overthink overcomplicate
      complicate complicated elegant hacky clunky sloppy bloated fancy tricky trivial straightforward slick splendid
      superb terrific fabulous marvellous stellar ace cracking grand blah yeh okie alrighty righto kay sounds seemed
      looking win winner deserve worthwhile pointless fuss hassle headache pain shame pity wondering anyhow guys folks
      sir boss friend pal ourselves themselves yours ours theirs pieces bits halfway midway remainder alternatively
      course sight behalf sake farther forth onwards upfront offhand shot crack stab whirl steps unneeded unnecessary
      unrelated irrelevant unexpected unclear unlikely unhappy untouched unfinished undone comprehensive correctness
      changes changed behaving acting reads wording worded phrased phrasing became become felt held hit lie sit sat
      stand stood struck swear taught tend thrown won`,
  },
  spanish: {
    functionWords: `el la los las lo un una uno de del a al en con sin por para y o pero que como cuando donde cual si
      no se me te le nos yo tu mi su es son era fue esta estan este esto eso esa ese asi aqui ahi ya aun todavia muy
      mas todo todos todas nada algo hay ha he has otra otro tambien ahora porque`,
    steeringWords: `gracias muchas muchisimas mil favor porfa perdon hola vale dale venga claro buen* bien mal
      perfect* genial estupend* excelente listo acuerdo entend* entiend* adelante sig* segu* continu* haz* hac* hecho
      proced* correct* exact* funcion* fall* error* prueb* prob* intent* vez nuevo arregl* corrig* correg* revis* mir*
      ejecut* corr* sub* deshaz* revier* cambi* dej* esper* termin* igual mism* parece pued* quier* queria mejor peor
      pues entonces opcion primer* segund* ultim* anterior trabajo ayuda explic* vuelv* pasa sale roto rojo momento
      vamos aplic* justo queda* pronto bueno dime dig* dec* muestr* mostr* ve ver veo viendo necesit* investig*
      cheque* verific* intenta pong* pon* agreg* quit* borr* elimin* cre* implement* plan paso fase problema*
      solucion* resuelv* antes despues luego estaba estas estoy teng* tien* ten* hag* repit* solo qued* cambio* mierda
      exito bastante sirv* anda* guard* dio da deb* quizas hoy hasta nunca siempre tan cosa* forma manera caso causa
      sentido falt* acab* fijate usa usar ir vas haya* habia sea* sera seria volv* atras lee leer abr* modific*
      complet* tarea segur* acaso quien aca pq porq porfavor puta puto joder siguiente carg* rama* local* remot*
      comprob* comprueb* commit* voy hizo hice dijiste dije pedi estamos podemos podrias cada mucho poco tal arriba
      abajo avis* podes resolv* resto demas estos menos dejalo nomas avisas tiene prefier* parezca convien* tranquil*
      manana quedaba pendiente* despacio explicame revisa`,
  },
  portuguese: {
    functionWords: `o a os as um uma de do da dos das em no na com sem por para pra pelo pela e ou mas que como quando
      onde se nao me te eu voce vc meu minha esta ta foi era isso isto esse essa assim aqui ai ja ainda muito mais
      tudo nada tem outra outro tambem agora porque`,
    steeringWords: `obrigad* valeu favor desculp* ola oi sim otim* perfeit* beleza blz cert* legal bom boa bem
      combinado entend* segu* prossig* frente show continu* pod* faz* fac* feito funcion* falh* erro erros errad*
      test* tent* vez novo novamente corrig* arrum* consert* verific* olh* rod* execut* sob* sub* desfa* revert* volt*
      mud* deix* esper* termin* mesm* igual parece quer* melhor entao opcao primeir* segund* ultim* anterior trabalho
      ajuda explic* deu dando ficou quebr* mand* ver vai vamos bora problema* aplic* commit* pronto antes depois so
      preciso precis* diga mostr* investig* analis* resolv* cri* implement* plano passo fase etapa valid* remov* apag*
      adicion* estava estou tenho nenhum* qualquer proxim* sucesso mudanca* ajust* apenas algum* qual quase vou
      gostaria necessari* atualiz* avali* falta* arquivo* resposta ele sera tem* fiz fez disse pedi estamos podemos
      cada pouco branch* local* remot* resto jeito vlw achar acha avisa fica* deixa tranquilo devagar restante sentido
      manda`,
  },
  french: {
    functionWords: `le la les l un une de du des d a au aux en dans sur avec sans par pour et ou mais que qu qui quoi
      comme comment quand pourquoi si ne n pas je j tu il on nous vous me moi te toi mon ma ton ta votre est cest sont
      etait ai ce cette cela ca y ici deja encore toujours tres plus tout tous rien autre aussi maintenant sil`,
    steeringWords: `merci beaucoup plait stp svp pardon desole bonjour salut oui ouais non daccord accord parfait
      nickel impeccable genial bravo top bon bonne bien mal exact* compris entendu vas va allez continu* poursui* fai*
      refai* march* fonctionn* echou* plant* erreur* essa* reessa* recommenc* ressa* fois nouveau corrig* repar*
      verifi* regard* lanc* relanc* pouss* annul* revien* laiss* attend* arret* termin* fini meme pareil peux pouvez
      veux voulais mieux alors donc premier* deuxieme dernier* suite suivant boulot travail aide expliqu* cass* rouge
      pass* probleme* voila tomber lautre cetait toute suis fonctionne dis montr* etape plan reste voudr* aimer* sais
      sait faut peut etre avoir ete dit donne* vrai car deux autres quel quelle branche* propos* fass* supprim* ajout*
      cree* modif* merg* commit* vas-y nest sest jai chose change changer approch* demand* oubli* sugger* recommand*
      bonnes sens continuer assez aujourdhui demain vraiment plutot lentement prefer* pense* semble* tiens courant`,
  },
  german: {
    functionWords: `der die das den dem des ein eine einen einem von vom zu zum zur in im an am auf aus bei mit ohne
      fur und oder aber dass wie was wann wo warum wenn nicht kein keine ich du es wir sie mir mich dir mein meine
      unser ist sind war hat habe hast wird so da hier schon noch immer sehr mehr alles alle nichts auch jetzt nur
      doch mal lautet`,
    steeringWords: `dank* vielen bitte sorry hallo ja jo jep nein nee ne gut gute klar prima toll klasse perfekt passt
      genau richtig falsch weiter* einverstanden verstanden ordnung los mach* gemacht funktionier* geht gehts klappt
      lauft fehler* fehl* schlagt kaputt versuch* probier* nochmal* einmal erneut wieder beheb* reparier* korrigier*
      pruf* schau* guck* sieh* start* fuhr* ausfuhr* ruckgangig zuruck ander* lass* wart* stopp fertig gleich* selb*
      kann* will wollte besser dann also erste* zweite* letzte* nachste* arbeit hilfe erklar* rot leider einfach gern*
      klingt nimm push* commit* hab haben sein soll* muss* denn nun etwas ganz bisschen losch* anderung* problem*
      schritt* zeig* sag* kannst sieht soweit bescheid komisch reicht heute morgen erstmal eigentlich vielleicht sinn
      ergibt sicher wirklich kurz langsam rest egal meinst denkst gerade super ubrig lieber`,
  },
  italian: {
    functionWords: `il lo la i gli le un una di del della a al in nel con senza per da e o ma che come quando dove
      perche se non mi ti ci io tu mio mia sono era ho hai ha questo questa quello cosi qui gia ancora sempre molto
      piu tutto tutti niente altro altra anche ora adesso`,
    steeringWords: `grazie mille favore scusa ciao si bene benissimo ottim* perfett* certo daccordo avanti vai va
      proced* capito esatt* continu* fai fall* fatto funzion* error* prov* riprov* volta nuovo sistem* corregg*
      controll* guard* esegu* lanci* rilanci* annull* torn* indietro cambi* lasci* aspett* ferm* stess* puoi meglio
      allora pure opzione prim* second* ultim* lavoro spieg* rotto sbagliat* dai problem* dimmi devo posso fare stato
      passo prossim* resto faccio detto prepar* stai facendo ecco* invece fammi voglio modific* crea aggiung* finito
      guardare basta oggi domani senso sembra* sicuro davvero prefer* pens*`,
  },
  dutch: {
    functionWords: `de het een van naar in op met voor en of maar dat dit die wat hoe waarom niet geen ik je jij we
      mijn is zijn er hier al nog steeds heel meer alles ook nu zo dan wel`,
    steeringWords: `bedankt dank* alsjeblieft graag ja nee goed mooi prima oke akkoord klopt ga door verder doe doen
      werkt fout* faalt kapot probeer* opnieuw keer eens even kijk* draai* terug wacht laat klaar zelfde dezelfde ziet
      uit hoor weer bedoel* toch kun kan wil moet rest zeg maak top weten als bent goede lijkt snap helder misschien
      zeker vandaag morgen uitleg* leg klinkt eerste tweede andere verkeerd beter anders niks iets echt gewoon`,
  },
  nordic: {
    functionWords: `den det de en et ett av af til till i pa med for och og eller men att at som vad hva hvad inte
      ikke jag jeg du vi min er ar har sa her nu na on ei se ja etta tama sen`,
    steeringWords: `tack takk tak tusen mycket mange nej nei bra godt god fint okej toppen perfekt fortsatt fortsæt
      fortsett kor kjør kør gor gjør gør funk* funger* virker fel feil fejl* forsok prova prøv testa igen igjen
      fortfarande stadig samma samme ser ut ud vanta vent bare bara videre kiitos paljon kylla joo selva hyva jatka
      toimi* viela* uudelleen uudestaan yrita kokeile korjaa vaan virhe sama tee aja kan titta gang vill vil skal ska
      allt alt resten`,
  },
  polishAndCzech: {
    functionWords: `w na z do od dla po o i a ale lub czy ze co jak nie ne to ten ta te tego sie se ja ty mi moje jest
      je sa juz uz jeszcze jeste bardzo wszystko vse nic tez teraz ted tak za dlaczego czemu proc`,
    steeringWords: `dziek* dekuj* diky wielkie moc prosze prosim dobr* swietn* jasne zgoda ano jo vyborn* kontynu*
      pokrac* dalej dal dawaj rob zrob udelej dzial* funguje nefunguje nejde jde blad bled* chyb* sprobuj zkus raz
      znow* znovu ponownie nadal wciaz porad stale napraw popraw oprav sprawdz uruchom odpal spust cofnij vrat czekaj
      poczekaj pockej sam* stejn* wypchnij daj znac ma furt pomysl zapisz zmian* chodzi* reszt* mozesz muzes prosil*
      chce* chci zacommit* wszystk* aktualn* nastepn* przejdz wyglad* zrobic samo sens dzis jutro pewn* wystarcz*`,
  },
  turkish: {
    functionWords: `bu su o bunu onu bir ve veya ama ile icin de da mi mu ne neden nasil degil yok var ben sen cok
      daha hala simdi`,
    steeringWords: `tesekkur* sagol* sag ol* ederim lutfen evet hayir tamam* peki harika guzel mukemmel iyi devam et
      edebilir* anladim yap* calis* hata* tekrar yine yeniden dene* duzelt* bak* kontrol geri al dur bekle ayni kez
      eline saglik test*`,
  },
  russianAndUkrainian: {
    functionWords: `в во на с со к по от до из за для у о и а но или что как где когда почему если не ни я ты мы вы
      мне меня мой это этот эту то тот та так там тут все всё уже еще ещё очень же бы ли тоже теперь сейчас его их і й
      з що як це ще вже`,
    steeringWords: `спасибо спс благодар* большое огромное пожалуйста извини привет да нет неа ок окей ага угу ладно
      хорошо отлично супер класс круто понятно понял* ясно верно правильно соглас* конечно продолж* продовж* давай*
      дальше далі делай сделай сдела* зроби работа* заработа* сработа* працю* ошибк* помилк* пада* упал* слома*
      попроб* пробуй спробуй раз снова опять заново знову досі прежнему исправ* почин* поправ* виправ* провер*
      перевір* посмотр* глянь запус* перезапус* прогон* запуш* пуш* закоммит* коммит* откат* верни отмени назад
      обратно стоп подожди погоди оставь готово сам* можно можешь нужно надо лучше ну вариант перв* втор* послед*
      объясни тест* помог* равно ничего было дякую добре гаразд чудово ні будь ласка дуже те покажи скажи найди
      проблем* изменени* шаг план начин* начн* законч* доделай передел* убери добав* примен* чтобы хочу смотри далее
      может только хотя без при через реализ* проанализ* протест* обнов* друг* файл* задач* фаз* работу просил*
      остальн* тебе меня* имел виду хотел* разреши конфликт* подив* смысл сегодня завтра хватит достаточно уверен*
      выгляд* кажется похоже норм* пока короче проще`,
  },
  greekAndHebrew: {
    functionWords: `το η ο τα και δεν να σε με ειναι αυτο τωρα ακομα πολυ את זה לא של עם על מה עוד עדיין עכשיו היא
      הוא`,
    steeringWords: `ευχαριστω παρακαλω ναι οχι ενταξει τελεια ωραια συνεχισε προχωρα δοκιμασε ξανα παλι κανε δουλευει
      תודה רבה בבקשה כן בסדר מעולה מצוין יופי אוקיי סבבה תמשיך המשך נסה תנסה שוב פעם עובד תקן תתקן שגיאה אותה אתה יכול
      לבדוק תבדוק תעשה אני רוצה`,
  },
  arabicAndPersian: {
    functionWords: `من في على إلى الى مع و لا لم ما هذا هذه ذلك هو هي أن ان لك الآن الان جدا این آن را رو به از با هم
      است یک یه`,
    steeringWords: `شكرا جزيلا فضلك نعم أجل اجل حسنا تمام ممتاز رائع جيد موافق طيب تابع استمر أكمل اكمل كمل مرحبا حاول
      جرب مرة أخرى اخرى ثانية يعمل لسه اشتغل شغال زال يزال نفس خطأ الخطأ أصلح* اصلح* ممنون مرسی خیلی لطفا بله آره نه
      باشه عالی* خوبه ادامه بده دوباره امتحان کن کار هنوز نمیکنه نمیکند درست* خطا ليس أريد* اريد* يمكنك تحقق`,
  },
  hindiAndBengali: {
    functionWords: `है हैं था का की के को से में पर और यह ये इसे वह नहीं भी अब अभी बहुत क्या एक रहा रही hai hain ka ki
      ke ko se mein aur ye yeh isko ise nahi nahin bhi ab abhi bahut kya ek raha rahi ho আছে না এটা এখনও অনেক`,
    steeringWords: `धन्यवाद शुक्रिया कृपया हाँ हां जी ठीक अच्छा बढ़िया सही आगे जारी बढ़* रख* कर करो करें दो फिर दोबारा
      बार कोशिश काम चल* हो गया shukriya dhanyavad haan han ji theek thik accha acha sahi badhiya aage badho kar karo
      do phir fir dobara baar kaam chal* dekho gaya wahi aa bhai yaar ধন্যবাদ হ্যাঁ ঠিক আবার চেষ্টা কর* কাজ চালিয়ে
      যাও যান देख* मैं मुझे आप`,
  },
  indonesian: {
    functionWords: `yang di ke dari dan atau ini itu nya tidak gak nggak ga belum sudah udah masih lagi saja aja
      adalah saya dong`,
    steeringWords: `terima kasih makasih banyak tolong silakan iya oke baik bagus mantap sip siap setuju lanjut* coba
      ulang* jalan* perbaiki cek gagal salah sama bisa sekali tunggu batal* deh sih nih tuh kok lihat terus`,
  },
  vietnamese: {
    functionWords: `la cua va khong ko chua van roi nay do cai no toi ban cho voi di nhe nha rat bi da`,
    steeringWords: `cam on nhieu vang u duoc tot dong tiep tuc tuyet lam thu lai lan nua chay sua loi xem kiem tra
      dung giup minh mot hay phai`,
  },
  romanianAndHungarian: {
    functionWords: `si nu de la in o este e tot inca mai te a az ez es nem meg is egy`,
    steeringWords: `multumesc mersi rog da bine continua incearca din nou iar merg* departe acum koszonom koszi szepen
      igen jo rendben mehet folytasd tovabb probald ujra mindig mukodik`,
  },
  tagalogAndSwahili: {
    functionWords: `ang ng sa na mo ko pa po lang hindi rin ya wa`,
    steeringWords: `salamat oo sige tuloy ulit ayos gumagana asante sawa ndiyo hapana endelea tena jaribu bado sana`,
  },
  chinese: {
    functionWords: `的 了 吧 啊 呀 啦 呢 吗 嗎 嘛 哦 喔 你 您 我 我们 我們 它 这 這 那 这个 這個 那个 那個 这些 這些 这样 這樣 这里 這裡 是 不 没 沒 有 在 和 与 與 或 也 都
      就 还 還 又 再 很 太 把 被 给 給 为 為 什么 什麼 怎么 怎麼 哪 但 但是 然后 然後 现在 現在 已经 已經 个 個 一`,
    steeringWords: `谢 謝 感谢 感謝 多谢 多謝 辛苦 请 請 麻烦 麻煩 帮 幫 帮忙 幫忙 抱歉 好 对 對 嗯 行 可以 能 问题 問題 继续 繼續 接着 接著 收到 明白 了解 瞭解 知道 懂 同意 确认
      確認 错 錯 错误 錯誤 报错 報錯 出错 棒 完美 赞 讚 用 开始 開始 搞定 哈 当然 當然 正确 正確 厉害 厲害 做 办 辦 得 看 起来 起來 按 照 说 說 来 來 去 下 上去 想 要 非常 真 进行 進行
      执行 執行 运行 運行 跑 试 試 次 遍 重新 重试 重試 重来 改 修 修改 修复 修復 修正 解决 解決 检查 檢查 测试 測試 提交 推 推送 合并 合併 撤销 撤銷 回滚 回退 还原 還原 回 停 等 先 算 失败
      失敗 成功 一样 一樣 同样 同樣 依然 仍然 全部 所有 其他 剩 第 二 三 步 方案 刚才 剛才 之前 直接 完 完成 点 點 解释 解釋 详细 詳細 简单 簡單 代码 程式碼 效果 变化 變化 反应 反應 别 別
      需要 重启 重啟 实现 實現 实施 生成 优化 優化 调整 調整 分析 原因 查看 查 找 告诉 告訴 给出 结果 結果 情况 情況 状态 狀態 日志 日誌 正常 不行 不对 应该 應該 是否 如何 怎样 一下 一些 一直
      仔细 仔細 认真 思考 建议 建議 计划 計畫 任务 任務 阶段 階段 步骤 步驟 上面 以上 刚刚 剛剛 之后 之後 出现 出現 存在 依旧 依舊 删除 刪除 删 加 添加 更新 恢复 恢復 处理 處理 验证 驗證 编译
      編譯 构建 保存 到 过 過 着 著 里 裡 么 麼 些 更 最 只 而 还是 還是 工作 未 无法 無法 打开 打開 比如 如果 功能 意思 显示 顯示 希望 以及 时候 時候 另外 考虑 考慮 其中 该 該 将 將 当
      當 文件 创建 新 会 會 多 少 好像 觉得 覺得 种 種 自己 建 话 話 警告 分支 远程 遠端 本地 哪里 哪裡 怎么办 为啥 啥 咋 弄 搞 写 寫 换 換 跳过 忽略 忘 根据 根據 刚 才 比较 可能 呗 哈哈
      哎 唉 噢 拜托 帮助 幫助 按照 进 進 先把 下一步 继 其实 其實 还有 還有 而且 因为 因為 所以 感觉 感覺 样 樣 啊啊 满意 滿意 清楚 客气 客氣 极 極 挺 蛮 蠻 再见 早 晚 慢 快 难 難 坏 壞
      掉 住 走 让 讓 从 從 向 跟 他 她 们 們 每 几 幾 移除 使用 方法 启动 啟動 停止 示例 例子 相对 进一步 接下来 好处 选择 選擇 选 選 以 上 并 並 关于 關於 立即 马上 馬上 够 稍 尝试 嘗試
      读 讀 读取 回答 完毕 导致 合格 内容 內容 方式 地方 东西 東西`,
  },
  japanese: {
    functionWords: `私 何 今 方 事`,
    steeringWords: `有難 助 疲 了解 承知 分 良 大丈夫 完璧 素晴 最高 続 続行 進 願 問題 通 結構 下 様 本当 感 引 一度 一回 再度 再 実行 試 直 修正 確認 見 動 失敗 同 違 戻 元 待
      止 次 最初 番目 全部 残 説明 詳 出 変 治 任 大体 駄目 対応 落 オッケー オーケー サンキュー バッチリ エラー テスト コミット プッシュ マージ ダメ バグ ビルド リトライ ストップ チェック 実施 実装
      生成 作成 作 現在 状況 状態 原因 調査 調 解決 解消 変更 削除 追加 更新 改善 完了 終 開始 始 作業 内容 結果 方法 提案 計画 教 お願 以上 先 前 後 他 全 発生 表示 成功 必要 無 ステータス
      ログ ブランチ プラン タスク ステップ フェーズ コード ファイル レビュー 適切 場合 具体 意味 理解 理由 整理 判断 以外 質問 常 記載 特定 途中 中断 再開 先程 警告 消 書 使 言 思 考 読 行 来 入
      取 済 反映 適用 切 替 一旦 一応 全然 同様 間違 正 悪 少 多`,
  },
  korean: {
    functionWords: `이 그 저 거 것 게 걸 은 는 을 를 가 도 에 에서 로 으로 의 와 과 요 다 안 못 왜 뭐 좀 더 또 이제 아직 너무 정말 합니다 습니다 니다 입니다 이에요 예요 해요 해
      하 했 어 아 네 고 지 야 데`,
    steeringWords: `감사 고마워 고맙 수고 예 응 넵 아니 그래 좋 알겠 오케이 계속 진행 완벽 맞 괜찮 확인 그렇 그대로 최고 부탁 세요 셨 주세요 줘 잘 다시 한번 한 번 시도 실행 돌려 봐
      보 돼 되 됐 됩 여전히 똑같 같 에러 오류 실패 고쳐 수정 테스트 커밋 푸시 되돌려 취소 잠깐 멈춰 다음 나 그냥 작동 해결 작업 단계 전체 전부 모두 문제 원인 분석 결과 상태 로그 변경 적용 반영
      완료 시작 구현 추가 삭제 알려 설명 어떻게 아까 방금 지금 이거 그거 있 없 는데 인데 하고 하자 할 까 니 면 서 라 자 줄래 주 시 세 겠 었 았 네요 거야 발생 나와 계획 내용 정리 대해서 까지
      부분 작성 말고 대로 줄 수`,
  },
  thai: {
    functionWords: `ครับ ค่ะ คะ นะ ไม่ ยัง แล้ว นี้ มัน ให้ และ คือ ที่ อยู่`,
    steeringWords: `ขอบคุณ ใช่ ได้ โอเค ตกลง ดี เยี่ยม ต่อ มาก เลย ทำ ไป ลอง อีก ครั้ง ที ใหม่ แก้ หน่อย ช่วย
      เหมือนเดิม ผ่าน รัน ใช้ ดู พัง`,
  },
};

interface StopWordList {
  hasExact(word: string): boolean;
  hasInflected(word: string): boolean;
}

const LANGUAGES = Object.values(STOP_WORDS);
const { english, ...otherLanguages } = STOP_WORDS;
const ENGLISH = createStopWordList(english, COMMON_WORDS.general);
const STOP_WORD_LISTS = [ENGLISH, ...Object.values(otherLanguages).map((language) => createStopWordList(language))];
export const isEnglishStopWord = ENGLISH.hasInflected;
const hasFunctionWord = createWordList(() => LANGUAGES.map(({ functionWords }) => functionWords).join(" "), {
  inflect: false,
});
export const isEnglishFunctionWord = createWordList(() => english.functionWords, { inflect: false });

/** A prompt with more distinct words than this has a topic, which saves looking them all up. */
const MAX_STEERING_WORDS = 60;
/** A choice such as "2b", laughter in Korean, or hiragana, in which Japanese writes its grammar. */
const NON_WORD = /^(?:\d{1,2}(?:[a-e]|st|nd|rd|th)?|[a-z]?|[\u1100-\u11ff]+|[\u3041-\u309f]+)$/;
/** Stop words are a topic in a question about the team's conventions, as in "how do we name branches?". */
const CONVENTION_QUESTION =
  /\b(?:(?:what|where)(?:s| is| are) our|where(?:s| is| are) the (?!error|problem|issue)|(?:how|when|where|how long|how often) (?:do|should) (?:we|i) (?!fix|proceed|continue|do|start|go)|do we use|(?:can|may|should) (?:i|we) (?:\w+ ){0,2}(?:push|merge|rebase|ship)\b)/;

/** Whether any of the normalized `words` is left after removing the stop words of English and of one other language. */
export function hasTopic(words: string[]): boolean {
  const distinctWords = [...new Set(words)].filter((word) => !NON_WORD.test(word));
  if (distinctWords.length > MAX_STEERING_WORDS) return true;
  const remainingWords = distinctWords.filter((word) => !matchesLoosely(ENGLISH, word));
  // In an English sentence, another language's stems would match topics: "cert*" is Spanish, but "certs" is not.
  const isEnglish = 2 * remainingWords.length <= distinctWords.length && /^[ -~]*$/.test(words.join(""));
  const isCovered = STOP_WORD_LISTS.some((list) => {
    const { hasExact } = list;
    // One Korean syllable that is left over is more often an ending than a word.
    const syllable = remainingWords.find((word) => /^[\uac00-\ud7a3]$/.test(word) && !hasExact(word));
    return remainingWords.every(
      (word) =>
        hasExact(word) || word === syllable || (!isEnglish && matchesLoosely(list, word) && !isEnglishWord(word)),
    );
  });
  return !isCovered || CONVENTION_QUESTION.test(words.join(" "));
}

function createStopWordList({ functionWords, steeringWords }: typeof english, extraWords = ""): StopWordList {
  const getWords = (): string => `${functionWords} ${steeringWords} ${extraWords}`;
  return { hasExact: createWordList(getWords, { inflect: false }), hasInflected: createWordList(getWords) };
}

export const isForeignStopWord = createWordList(
  () =>
    Object.values(otherLanguages)
      .map(({ steeringWords }) => steeringWords)
      .join(" "),
  { inflect: false },
);

/** Whether a normalized word only holds a sentence together, in any language. */
export function isFunctionWord(word: string): boolean {
  return hasFunctionWord(word) || /^[\u3041-\u309f]{1,3}$/.test(word);
}

/** Accepts inflections, listed words joined by "-" or "/", two swapped letters and, in a long word, one letter too many. */
function matchesLoosely({ hasExact, hasInflected }: StopWordList, word: string): boolean {
  if (hasInflected(word)) return true;
  if (/.[-/]./.test(word)) return word.split(/[-/]/).every(hasInflected);
  const singular = word.replace(/(?<=.{5})s$/, "");
  for (let index = 0; singular.length > 4 && index < Math.min(8, singular.length - 1); index++) {
    const [head, tail] = [singular.slice(0, index), singular.slice(index + 2)];
    if (hasExact(head + singular[index + 1] + singular[index] + tail)) return true;
    if (singular.length > 6 && index > 0 && hasExact(head + singular[index + 1] + tail)) return true;
  }
  return false;
}
